#include "tables/Workspace.h"

#include "tables/QtText.h"

#include <QStringList>

namespace flakescope {

Workspace::Workspace(QObject* parent) : QObject(parent) {
    connect(this, &Workspace::snapshotChanged, this, &Workspace::lookForSuspects);
    connect(&m_loading, &LatestJob::failed, this, [this](const QString& cause) {
        emit loadingChanged();
        emit loadFailed(tr("The logs could not be read: %1").arg(cause));
    });
}

void Workspace::open(std::vector<std::string> paths) {
    m_options.splitSessions = false;
    startLoading(std::move(paths), true);
}

void Workspace::add(const std::vector<std::string>& paths) {
    std::vector<std::string> all = isLoading()  ? m_awaitedPaths
                                   : m_snapshot ? m_snapshot->collection().paths
                                                : std::vector<std::string>();
    std::ranges::copy_if(paths, std::back_inserter(all),
                         [&](const std::string& path) { return std::ranges::find(all, path) == all.end(); });
    startLoading(std::move(all), !m_snapshot || (isLoading() && m_awaitsNew));
}

void Workspace::reload() {
    if (m_snapshot || isLoading())
        add({});
}

void Workspace::cancel() {
    m_loading.cancel();
    emit loadingChanged();
}

void Workspace::setOptions(LoadOptions options) {
    m_options = std::move(options);
    reload();
}

void Workspace::setGroupEdits(std::vector<GroupEdit> edits) {
    m_groupEdits = std::move(edits);
    emit groupEditsChanged();
    reload();
}

void Workspace::editGroups(GroupEdit edit) {
    std::vector<GroupEdit> edits = m_groupEdits;
    edits.push_back(std::move(edit));
    setGroupEdits(std::move(edits));
}

void Workspace::startLoading(std::vector<std::string> paths, bool isNew) {
    LoadOptions options = m_options;
    options.rules.add({.groups = m_groupEdits});
    m_progress = std::make_shared<LoadProgress>();
    m_awaitedPaths = paths;
    m_awaitsNew = isNew;
    m_loading.start(
        [paths = std::move(paths), options = std::move(options), progress = m_progress,
         filter = isNew ? Filter() : m_filter,
         previous = isNew ? nullptr : m_snapshot->sharedCollection()](const std::stop_token& stop) -> SharedSnapshot {
            auto collection = loadLive(paths, options, stop, progress.get(), previous.get());
            return collection ? std::make_shared<Snapshot>(std::move(collection), filter) : nullptr;
        },
        [this, isNew](SharedSnapshot snapshot) { finishLoading(std::move(snapshot), isNew); });
    emit loadingChanged();
}

void Workspace::finishLoading(SharedSnapshot snapshot, bool isNew) {
    emit loadingChanged();
    const Collection& collection = snapshot->collection();
    const bool awaitsLogs = std::ranges::all_of(collection.problems, [](const Problem& problem) {
        return problem.message.starts_with("the folder holds no logs");
    });
    if (isNew && collection.runs.empty() && !awaitsLogs) {
        QStringList lines;
        for (const Problem& problem :
             std::span(collection.problems).first(std::min<size_t>(collection.problems.size(), 8)))
            lines << oneLine(problem.path + ": " + problem.message);
        emit loadFailed(lines.join('\n'));
        return;
    }
    m_filtering.cancel();
    LatestJob::discard(std::exchange(m_snapshot, std::move(snapshot)));
    if (isNew) {
        m_filter = {};
        emit filterChanged();
        emit opened();
    }
    emit snapshotChanged();
    if (m_snapshot->filter() != m_filter)
        refilter();
}

void Workspace::setFilter(Filter filter) {
    if (filter == m_filter)
        return;
    m_filter = std::move(filter);
    emit filterChanged();
    refilter();
}

void Workspace::lookForSuspects() {
    m_suspecting.start(
        [snapshot = m_snapshot](const std::stop_token& stop) {
            return std::make_shared<const Suspects>(findSuspects(*snapshot, 0, stop));
        },
        [this](std::shared_ptr<const Suspects> found) {
            m_suspects = std::move(found);
            m_suspectsAreOf = m_snapshot;
            emit suspectsChanged();
        });
}

void Workspace::refilter() {
    if (!m_snapshot)
        return;
    m_filtering.start([collection = m_snapshot->sharedCollection(), filter = m_filter](
                          const std::stop_token&) { return std::make_shared<const Snapshot>(collection, filter); },
                      [this](SharedSnapshot snapshot) {
                          LatestJob::discard(std::exchange(m_snapshot, std::move(snapshot)));
                          emit snapshotChanged();
                      });
}

} // namespace flakescope
