#pragma once

#include "compare/BacktraceDiff.h"
#include "tables/Workspace.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QToolButton;

namespace flakescope {

class ElidedLabel;

/// Says what one side of the diff shows, and offers all else that it could show.
class SidePicker : public QWidget {
    Q_OBJECT

public:
    /// `name` is "Left" or "Right".
    SidePicker(const Workspace& workspace, const QString& name);

    void setSide(const DiffSide& side);

signals:
    void sideChosen(const flakescope::DiffSide& side);
    void logRequested();
    void pasteRequested();

private:
    void fillMenu();
    void addGroups(QMenu* menu, const SharedSnapshot& snapshot, size_t first);
    void addIncidents(QMenu* menu, const std::shared_ptr<const Collection>& owner,
                      std::span<const IncidentRef> incidents);

    const Workspace& m_workspace;
    DiffSide m_side;
    DiffSide m_outsider; ///< the last that was pasted or opened, to come back to
    QMenu* m_menu;
    ElidedLabel* m_label;
    QComboBox* m_stacks;
};

} // namespace flakescope
