#include "tables/SuspectSearch.h"

namespace flakescope {

const Suspects* SuspectSearch::find(const std::stop_token& stop) {
    const std::scoped_lock lock(m_mutex);
    if (!m_suspects) {
        Suspects found = findSuspects(*m_snapshot, 0, stop);
        if (stop.stop_requested())
            return nullptr;
        m_suspects = std::move(found);
    }
    return &*m_suspects;
}

std::optional<FoundSuspects> FoundSuspects::of(std::shared_ptr<SuspectSearch> search, const std::stop_token& stop) {
    const Suspects* const suspects = search->find(stop);
    return suspects ? std::optional(FoundSuspects(std::move(search), suspects)) : std::nullopt;
}

const GroupTally* FoundSuspects::tallyOf(std::string_view groupId) const {
    const std::optional<GroupId> group = snapshot()->collection().grouping.withId(groupId);
    return group ? snapshot()->tallyOf(*group) : nullptr;
}

} // namespace flakescope
