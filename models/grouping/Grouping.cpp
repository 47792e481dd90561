#include "grouping/Grouping.h"

#include "grouping/GroupEdits.h"
#include "grouping/GroupForming.h"
#include "grouping/Joining.h"
#include "grouping/Title.h"

#include <algorithm>

namespace flakescope {
namespace {

void describe(Group& group, std::span<const AnalysedRun> runs) {
    std::ranges::sort(group.incidents);
    const TestName test = incidentAt(runs, group.incidents[0]).test;
    const bool isOneTest =
        std::ranges::all_of(group.incidents, [&](IncidentRef ref) { return incidentAt(runs, ref).test == test; });
    group.onlyTest = isOneTest ? test : TestName();
    group.title = titleOf(group, runs);
}

bool holds(const std::vector<std::string>& ids, std::string_view id) {
    return std::ranges::find(ids, id) != ids.end();
}

} // namespace

bool Group::answersTo(std::string_view anyId) const {
    return holds(ids, anyId) || holds(broadIds, anyId);
}

std::vector<std::string> Group::otherIds() const {
    std::set<std::string> all(ids.begin(), ids.end());
    all.insert(broadIds.begin(), broadIds.end());
    all.erase(id);
    return {all.begin(), all.end()};
}

std::optional<size_t> positionOfId(std::span<const Group> groups, std::string_view id) {
    std::optional<size_t> first;
    for (size_t i = 0; i < groups.size(); ++i) {
        if (holds(groups[i].ids, id))
            return i;
        if (holds(groups[i].broadIds, id) && (!first || groups[i].incidents[0] < groups[*first].incidents[0]))
            first = i;
    }
    return first;
}

GroupMark Grouping::markOf(GroupId group) const {
    const IncidentKind kind = (*this)[group].kind;
    const auto first =
        std::ranges::lower_bound(groups, rankOf(kind), {}, [](const Group& one) { return rankOf(one.kind); });
    return {kind, group.value() - static_cast<uint32_t>(first - groups.begin())};
}

std::optional<GroupId> Grouping::withId(std::string_view id) const {
    const std::optional<size_t> position = positionOfId(groups, id);
    return position ? std::optional(GroupId(*position)) : std::nullopt;
}

Grouping groupIncidents(std::span<const AnalysedRun> runs, const Rules& rules) {
    FrameJudge judge(rules.frames);
    std::vector<GroupEdit> edits = rules.groups;
    std::erase_if(edits, onlySaysKnown);
    Grouping grouping;
    grouping.groups = formGroups(bucketsOf(runs, judge), edits);
    for (Group& group : grouping.groups)
        describe(group, runs);
    applyEdits(grouping.groups, edits, runs, judge, [&](Group& group) { describe(group, runs); });

    std::ranges::sort(grouping.groups, {}, [](const Group& group) {
        return std::tuple(rankOf(group.kind), -static_cast<int64_t>(group.incidents.size()),
                          std::string_view(group.id));
    });

    grouping.ofIncident.resize(runs.size());
    for (size_t run = 0; run < runs.size(); ++run)
        grouping.ofIncident[run].resize(runs[run].incidents.size());
    for (size_t group = 0; group < grouping.groups.size(); ++group) {
        for (const IncidentRef ref : grouping.groups[group].incidents)
            grouping.ofIncident[ref.run.value()][ref.index] = GroupId(group);
    }
    return grouping;
}

std::optional<GroupId> matchGroup(const Grouping& grouping, const Fingerprint& fingerprint) {
    const std::string id = fingerprint.id();
    std::vector<GroupId> alike;
    for (size_t i = 0; i < grouping.groups.size(); ++i) {
        const Group& group = grouping.groups[i];
        if (holds(group.ids, id))
            return GroupId(i);
        if (whyJoined(fingerprint, group.fingerprint))
            alike.emplace_back(i);
    }
    return alike.size() == 1 ? std::optional(alike[0]) : std::nullopt;
}

} // namespace flakescope
