#include "tables/Watcher.h"

#include "snapshot/Survey.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <filesystem>

namespace flakescope {

Watcher::Watcher(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Watcher::look);
    connect(&workspace, &Workspace::opened, this, [this] { m_paths.clear(); });
    connect(&workspace, &Workspace::snapshotChanged, this, &Watcher::followPaths);
    connect(&workspace, &Workspace::loadingChanged, this, &Watcher::followLoading);
}

void Watcher::setOn(bool isOn) {
    m_looking.cancel();
    m_timer.stop();
    m_digest.reset();
    m_effort.start();
    const bool wasOn = std::exchange(m_isOn, isOn);
    rest();
    if (isOn != wasOn)
        emit toggled(isOn);
}

void Watcher::followPaths() {
    const Collection& collection = m_workspace.snapshot()->collection();
    if (collection.paths == m_paths)
        return;
    m_paths = collection.paths;
    std::error_code ignored;
    setOn(
        std::ranges::any_of(m_paths, [&](const auto& path) { return std::filesystem::is_directory(path, ignored); }) ||
        std::ranges::any_of(collection.runs,
                            [](const AnalysedRun& run) { return run.exclusion == Exclusion::BeingWritten; }));
}

void Watcher::followLoading() {
    const bool wasReloading = std::exchange(m_isReloading, m_isStartingReload);
    if (m_workspace.isLoading()) {
        m_looking.cancel();
        m_timer.stop();
        if (!m_isReloading) // it may see a state of the files that no look does
            m_digest.reset();
        return;
    }
    if (!wasReloading)
        m_effort.start();
    rest();
}

void Watcher::rest() {
    constexpr qint64 kShortestMillis = 700;
    constexpr qint64 kLongestMillis = 30'000;
    constexpr qint64 kRestPerEffort = 4;
    if (m_isOn && !m_workspace.isLoading())
        m_timer.start(
            static_cast<int>(std::clamp(m_effort.elapsed() * kRestPerEffort, kShortestMillis, kLongestMillis)));
}

void Watcher::look() {
    if (!m_workspace.snapshot())
        return;
    m_effort.start();
    m_looking.start([all = m_workspace.snapshot()->sharedCollection(), excludes = m_workspace.options().excludes](
                        const std::stop_token& stop) { return survey(*all, excludes, stop); },
                    [this](Survey found) {
                        const bool hasChanged = m_digest ? *m_digest != found.digest : found.differs;
                        m_digest = found.digest;
                        if (hasChanged) {
                            const QScopedValueRollback starting(m_isStartingReload, true);
                            m_workspace.reload();
                        }
                        rest();
                        emit looked();
                    },
                    [this](const QString& cause) {
                        setOn(false);
                        emit m_workspace.problemFound(tr("The logs are no longer watched for changes: %1").arg(cause));
                    });
}

} // namespace flakescope
