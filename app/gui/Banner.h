#pragma once

#include "tables/Workspace.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace flakescope {

class Watcher;

/// The strip above the views: the progress of loading with a way to cancel it, or what went wrong.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(Workspace& workspace);
    /// Plain text, until it is dismissed.
    void showProblem(const QString& message);
    /// Keeps quiet about the watcher's reloads, and says when it waits for a first log.
    void follow(const Watcher& watcher);

private:
    void showWaiting();
    bool isWaiting() const;
    void followLoading();
    void showProgress();

    Workspace& m_workspace;
    const Watcher* m_watcher = nullptr;
    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_button;
    QTimer m_ticker;
    bool m_showsProblem = false;
    bool m_isOfLoading = false; ///< the problem is over once something else is open
};

} // namespace flakescope
