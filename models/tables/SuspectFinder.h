#pragma once

#include "tables/LatestJob.h"
#include "tables/SuspectSearch.h"

namespace flakescope {

/// Keeps the suspects up to date with a series of snapshots. Where only the logs have changed, a search under way runs
/// to its end and its result stands until the next one: logs can come faster than a search takes.
class SuspectFinder : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    void setSnapshot(const SharedSnapshot& snapshot);
    /// Of the latest snapshot, for work that needs just those suspects and can wait for them.
    const std::shared_ptr<SuspectSearch>& search() const { return m_search; }
    /// Of the latest snapshot, or of an earlier state of its logs. None until a search has ended.
    const std::optional<FoundSuspects>& found() const { return m_found; }
    /// Why the last search failed; empty if it did not.
    const QString& failure() const { return m_failure; }

signals:
    /// A search has ended, in either way.
    void changed();

private:
    void start();
    void finish(const std::shared_ptr<SuspectSearch>& search, std::optional<FoundSuspects> result, QString cause);
    void setFound(std::optional<FoundSuspects> result);

    std::shared_ptr<SuspectSearch> m_search;
    std::optional<FoundSuspects> m_found;
    QString m_failure;
    LatestJob m_searching{this};
};

} // namespace flakescope
