#pragma once

#include "snapshot/Collection.h"

#include <QComboBox>

namespace flakescope {

/// Offers the facets in which the runs differ, after an item for none. At first it takes the variant, if there is one.
class FacetBox : public QComboBox {
public:
    FacetBox(const QString& name, const std::function<void()>& onChoice);

    void offer(const Collection& collection, bool prefersVariant);
    /// Empty for none.
    std::string facet() const;

private:
    bool m_wasChosen = false;
};

} // namespace flakescope
