#pragma once

#include "tables/Navigator.h"
#include "views/charts/Chart.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QToolButton;

namespace flakescope {

/// The folder that the open logs are compared with. It has a workspace of its own, so its runs stay out of every
/// other view's numbers. The widget is the strip that shows how reading it goes.
class OtherFolder : public QWidget {
    Q_OBJECT

public:
    /// It is read with the rules and options of `main`, and again whenever that is.
    explicit OtherFolder(Workspace& main);
    ~OtherFolder() override;

    void open(const QString& path);
    void cancel();
    bool isLoading() const { return m_workspace.isLoading(); }
    /// Null until one has been read.
    std::shared_ptr<const Collection> collection() const;
    /// Lists these of its runs in a window of their own, with the first one's log.
    void showRuns(const Collection& owner, const Pick& pick);

signals:
    void opened();
    void changed();

private:
    void followOptions();
    void showProgress();
    void showProblem(const QString& message);
    void makeWindow();

    Workspace& m_main;
    std::weak_ptr<const Collection> m_followed;
    Workspace m_workspace;
    Navigator m_navigator{m_workspace};
    QLabel* m_text;
    QProgressBar* m_progress;
    QToolButton* m_button;
    QWidget* m_window = nullptr;
    QTimer m_ticker;
};

} // namespace flakescope
