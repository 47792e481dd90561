#include "views/FacetBox.h"

#include "tables/QtText.h"
#include "views/Controls.h"

namespace flakescope {

FacetBox::FacetBox(const QString& name, const std::function<void()>& onChoice) {
    setAccessibleName(name);
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(200);
    connect(this, &QComboBox::activated, this, [this, onChoice] {
        m_wasChosen = true;
        onChoice();
    });
}

void FacetBox::offer(const Collection& collection, bool prefersVariant) {
    QStringList names{tr("nothing")};
    for (const FacetInfo& info : collection.facets) {
        if (info.isUseful())
            names << qt(info.name);
    }
    refill(this, names);
    if (prefersVariant && !m_wasChosen)
        setCurrentText(qt(facets::kVariant));
    setEnabled(names.size() > 1);
    setToolTip(names.size() > 1 ? accessibleName() : tr("These runs do not differ in variant, host or version"));
}

std::string FacetBox::facet() const {
    return currentIndex() > 0 ? currentText().toStdString() : std::string();
}

} // namespace flakescope
