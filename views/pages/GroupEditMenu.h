#pragma once

#include "tables/Navigator.h"

#include <QMenu>

namespace flakescope {

/// Names, merges or splits the selected group.
class GroupEditMenu : public QMenu {
    Q_OBJECT

public:
    GroupEditMenu(Navigator& navigator, QWidget* parent);

private:
    void fill();
    void rename(const std::string& id, const std::string& title);

    Navigator& m_navigator;
};

} // namespace flakescope
