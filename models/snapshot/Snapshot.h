#pragma once

#include "snapshot/Filter.h"
#include "stats/Tally.h"

namespace flakescope {

/// The numbers for the runs of a collection that a filter admits. Immutable: views and reports share one.
class Snapshot {
public:
    explicit Snapshot(std::shared_ptr<const Collection> collection, Filter filter = {});

    const Collection& collection() const { return *m_collection; }
    const std::shared_ptr<const Collection>& sharedCollection() const { return m_collection; }
    const Filter& filter() const { return m_filter; }
    /// In Collection::inOrder.
    const std::vector<RunId>& runs() const { return m_runs; }
    const Summary& summary() const { return m_summary; }
    const std::vector<TestTally>& tests() const { return m_tests; }
    const std::vector<GroupTally>& groups() const { return m_groups; }
    /// Null if the group struck none of these runs.
    const GroupTally* tallyOf(GroupId group) const;
    size_t groupCount(IncidentKind kind) const;

    template <typename Predicate>
    std::vector<RunId> runsWhere(Predicate isWanted) const {
        std::vector<RunId> found;
        for (const RunId id : m_runs) {
            if (isWanted(collection()[id]))
                found.push_back(id);
        }
        return found;
    }

private:
    std::shared_ptr<const Collection> m_collection;
    Filter m_filter;
    std::vector<RunId> m_runs;
    Summary m_summary;
    std::vector<TestTally> m_tests;
    std::vector<GroupTally> m_groups;
    std::vector<size_t> m_positions; ///< in m_groups, by GroupId
};

using SharedSnapshot = std::shared_ptr<const Snapshot>;

} // namespace flakescope
