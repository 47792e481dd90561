#pragma once

#include "snapshot/Load.h"
#include "tables/SuspectFinder.h"

namespace flakescope {

/// What is open, and its numbers under the one filter. All slow work happens off the GUI thread, and comes back as
/// a new snapshot.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(QObject* parent = nullptr);

    /// Replaces what is open, once the new paths are read. Their logs are not split by session.
    void open(std::vector<std::string> paths);
    void add(const std::vector<std::string>& paths);
    /// Reads the files that have changed.
    void reload();
    /// Stops loading, and keeps what was open.
    void cancel();
    void setOptions(LoadOptions options);
    void setFilter(Filter filter);
    /// They apply after the rules in the options.
    void setGroupEdits(std::vector<GroupEdit> edits);
    /// Adds an edit that the user has made.
    void editGroups(const GroupEdit& edit);
    /// For a job that has no place of its own to show a failure: "`what`: the cause" goes to problemFound().
    LatestJob::OnFailure reportAs(QString what);

    /// Null while nothing is open.
    const SharedSnapshot& snapshot() const { return m_snapshot; }
    const SuspectFinder& suspects() const { return m_suspects; }
    const LoadOptions& options() const { return m_options; }
    const std::vector<GroupEdit>& groupEdits() const { return m_groupEdits; }
    /// The latest that was set; the snapshot may still have the one before.
    const Filter& filter() const { return m_filter; }
    bool isLoading() const { return m_loading.isRunning(); }
    bool isBusy() const { return isLoading() || m_filtering.isRunning(); }
    const LoadProgress& progress() const { return *m_progress; }

signals:
    void loadingChanged();
    /// Other logs than before, just ahead of snapshotChanged().
    void opened();
    void snapshotChanged();
    void filterChanged();
    void groupEditsChanged();
    /// By editGroups().
    void groupsEdited(const flakescope::GroupEdit& edit);
    /// Nothing could be read; what was open stays so.
    void loadFailed(const QString& message);
    /// Other work has failed. Plain text, for the user.
    void problemFound(const QString& message);

private:
    struct Request {
        std::vector<std::string> paths;
        bool isNew = false; ///< it replaces what is open
        bool splitsSessions = false;
    };

    /// The load under way, or else one of what is open.
    Request currentRequest() const;
    void startLoading(Request request);
    void finishLoading(SharedSnapshot snapshot, bool isNew);
    void setSnapshot(SharedSnapshot snapshot);
    void refilter();

    LoadOptions m_options;
    std::vector<GroupEdit> m_groupEdits;
    Filter m_filter;
    SharedSnapshot m_snapshot;
    Request m_awaited; ///< of the load under way
    std::shared_ptr<LoadProgress> m_progress = std::make_shared<LoadProgress>();
    LatestJob m_loading{this};
    LatestJob m_filtering{this};
    SuspectFinder m_suspects{this};
};

} // namespace flakescope
