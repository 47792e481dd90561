#pragma once

#include "tables/Workspace.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace flakescope {

class Watcher;

/// The strips above the views: what went wrong, and below it the progress of loading with a way to cancel it.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(Workspace& workspace);
    /// Plain text. It stays, beside any others, until it is dismissed.
    void showProblem(const QString& message);
    /// Keeps quiet about the watcher's reloads, and says when it waits for a first log.
    void follow(const Watcher& watcher);

private:
    QWidget* addStrip(QLabel* text, QWidget* middle, QPushButton* button);
    void setStripVisible(QWidget* strip, bool isVisible);
    void showProblems();
    void showWaiting();
    void followLoading();
    void showProgress();

    Workspace& m_workspace;
    const Watcher* m_watcher = nullptr;
    QStringList m_problems;
    QString m_loadProblem; ///< it is over once logs have been read
    QLabel* m_problemText;
    QLabel* m_loadingText;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QWidget* m_problemStrip = nullptr;
    QWidget* m_loadingStrip = nullptr;
    QTimer m_ticker{this};
};

} // namespace flakescope
