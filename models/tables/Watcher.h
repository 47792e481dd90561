#pragma once

#include "tables/Workspace.h"

#include <QElapsedTimer>
#include <QTimer>

namespace flakescope {

/// Reloads a workspace when its files change. It polls, since change notices do not cross a network file system.
/// It turns itself on for a folder and for a log that is being written, and off for other logs.
class Watcher : public QObject {
    Q_OBJECT

public:
    /// It becomes a child of the workspace.
    explicit Watcher(Workspace& workspace);

    void setOn(bool isOn);
    bool isOn() const { return m_isOn; }
    /// Whether the load under way is one that nobody asked for.
    bool isReloading() const { return m_isReloading; }

signals:
    void toggled(bool isOn);
    /// The files were looked at, and a reload has begun if one was needed.
    void looked();

private:
    void followPaths();
    void followLoading();
    void look();
    /// For longer after slow work, so that a huge folder does not keep a processor busy.
    void rest();

    Workspace& m_workspace;
    std::vector<std::string> m_paths;
    std::optional<uint64_t> m_digest; ///< of the last look
    bool m_isOn = false;
    bool m_isStartingReload = false;
    bool m_isReloading = false;
    QTimer m_timer;
    QElapsedTimer m_effort;
    LatestJob m_looking{this};
};

} // namespace flakescope
