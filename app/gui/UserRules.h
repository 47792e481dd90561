#pragma once

#include "tables/Workspace.h"

class QMenu;
class QWidget;

namespace flakescope {

class Banner;

/// The user's own rules in the window: edits of groups, which are kept as a rules file in the configuration folder and
/// never beside the logs, and a rules file that they choose.
class UserRules : public QObject {
    Q_OBJECT

public:
    /// Adds its commands to `menu`. The window owns it.
    UserRules(QWidget& window, Workspace& workspace, Banner& banner, QMenu& menu);

    static QString editsFile();

private:
    void load();
    void store();
    void fillUndoMenu(QMenu& menu);
    void undo(size_t index);
    void exportEdits();
    void applyFile();

    QWidget& m_window;
    Workspace& m_workspace;
    Banner& m_banner;
    bool m_mayStore = true; ///< not over a file that could not be read whole
};

} // namespace flakescope
