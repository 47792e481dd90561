#pragma once

#include "snapshot/Load.h"
#include "suspects/Suspects.h"
#include "tables/LatestJob.h"

namespace flakescope {

/// What is open, and its numbers under the one filter. All slow work happens off the GUI thread, and comes back as
/// a new snapshot.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(QObject* parent = nullptr);

    /// Replaces what is open, once the new paths are read.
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
    void editGroups(GroupEdit edit);

    /// Null while nothing is open.
    const SharedSnapshot& snapshot() const { return m_snapshot; }
    /// Of the snapshot. They come after it, and are null until then.
    std::shared_ptr<const Suspects> suspects() const {
        return m_suspectsAreOf.lock() == m_snapshot ? m_suspects : nullptr;
    }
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
    void suspectsChanged();
    void filterChanged();
    void groupEditsChanged();
    /// Nothing could be read; what was open stays so.
    void loadFailed(const QString& message);

private:
    void startLoading(std::vector<std::string> paths, bool isNew);
    void finishLoading(SharedSnapshot snapshot, bool isNew);
    void refilter();
    void lookForSuspects();

    LoadOptions m_options;
    std::vector<GroupEdit> m_groupEdits;
    Filter m_filter;
    SharedSnapshot m_snapshot;
    std::vector<std::string> m_awaitedPaths; ///< of the load under way
    bool m_awaitsNew = false;
    std::shared_ptr<LoadProgress> m_progress = std::make_shared<LoadProgress>();
    LatestJob m_loading;
    LatestJob m_filtering;
    LatestJob m_suspecting{this};
    std::shared_ptr<const Suspects> m_suspects;
    std::weak_ptr<const Snapshot> m_suspectsAreOf;
};

} // namespace flakescope
