#include "snapshot/Snapshot.h"

#include <algorithm>

namespace flakescope {

Snapshot::Snapshot(std::shared_ptr<const Collection> collection, Filter filter)
    : m_collection(std::move(collection)), m_filter(std::move(filter)) {
    const Collection& all = *m_collection;
    std::ranges::copy_if(all.inOrder, std::back_inserter(m_runs), [&](RunId id) { return m_filter.admits(all, id); });
    m_summary = summarise(all.runs, m_runs);
    m_tests = tallyTests(all.runs, m_runs);
    m_groups = tallyGroups(all.runs, m_runs, all.grouping, m_tests);
    m_positions.resize(all.grouping.groups.size(), SIZE_MAX);
    for (size_t i = 0; i < m_groups.size(); ++i)
        m_positions[m_groups[i].group.value()] = i;
}

const GroupTally* Snapshot::tallyOf(GroupId group) const {
    const size_t position = m_positions[group.value()];
    return position == SIZE_MAX ? nullptr : &m_groups[position];
}

size_t Snapshot::groupCount(IncidentKind kind) const {
    return static_cast<size_t>(
        std::ranges::count(m_groups, kind, [&](const GroupTally& tally) { return collection()[tally.group].kind; }));
}

} // namespace flakescope
