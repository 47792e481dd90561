#include "grouping/Grouping.h"

#include "formats/TestNames.h"
#include "grouping/GroupEdits.h"
#include "grouping/Variants.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

const Incident& incidentAt(std::span<const AnalysedRun> runs, IncidentRef ref) {
    return runs[ref.run.value()].incidents[ref.index];
}

std::vector<Variant> collectVariants(std::span<const AnalysedRun> runs, FrameJudge& judge) {
    std::vector<Variant> variants;
    std::unordered_map<std::string, size_t> byKey;
    for (size_t run = 0; run < runs.size(); ++run) {
        for (uint32_t index = 0; index < runs[run].incidents.size(); ++index) {
            const Incident& incident = runs[run].incidents[index];
            const Fingerprint fingerprint = fingerprintOf(incident, judge);
            const auto [known, isNew] = byKey.try_emplace(fingerprint.key(), variants.size());
            if (isNew)
                variants.push_back({.key = known->first, .fingerprint = fingerprint});
            variants[known->second].add({RunId(run), index}, incident, fingerprint);
        }
    }
    return variants;
}

/// The last two parts of a qualified name.
std::string_view shortFunction(std::string_view name) {
    const std::string_view separator = contains(name, "::") ? "::" : ".";
    const size_t last = name.rfind(separator);
    const size_t previous =
        last == std::string_view::npos || last == 0 ? std::string_view::npos : name.rfind(separator, last - 1);
    name =
        previous == std::string_view::npos || name.starts_with('<') ? name : name.substr(previous + separator.size());
    return afterLast(name, "/");
}

std::string whatHappened(const Group& group, std::span<const AnalysedRun> runs) {
    const Incident& first = incidentAt(runs, group.incidents[0]);
    if (group.kind == IncidentKind::Crash) {
        std::map<Signal, size_t> signals;
        for (const IncidentRef ref : group.incidents) {
            if (const std::optional<Signal> signal = incidentAt(runs, ref).signal)
                ++signals[*signal];
        }
        if (!signals.empty())
            return std::string(
                nameOf(std::ranges::max_element(signals, {}, [](const auto& entry) { return entry.second; })->first));
    }
    if (group.kind == IncidentKind::Finding && !first.condition.empty())
        return shortened(first.condition, 70);
    const bool allAlike = std::ranges::all_of(
        group.incidents, [&](IncidentRef ref) { return incidentAt(runs, ref).cause == first.cause; });
    std::string_view cause =
        allAlike || group.fingerprint.message.empty() ? firstLine(first.cause) : group.fingerprint.message;
    if (const std::string_view type = before(cause, ": ");
        !contains(type, " ") && contains(type, ".") && contains(type, "E"))
        cause.remove_prefix(type.rfind('.') + 1); // an exception's package
    return cause.empty() ? (group.kind == IncidentKind::Crash ? "Crash" : "Failure") : shortened(cause, 70);
}

void describe(Group& group, std::span<const AnalysedRun> runs) {
    std::ranges::sort(group.incidents);
    const TestName test = incidentAt(runs, group.incidents[0]).test;
    const bool isOneTest =
        std::ranges::all_of(group.incidents, [&](IncidentRef ref) { return incidentAt(runs, ref).test == test; });
    group.onlyTest = isOneTest ? test : TestName();
    const Fingerprint& fingerprint = group.fingerprint;
    const std::string_view place =
        !fingerprint.frames.empty() ? shortFunction(fingerprint.frames[0].name) : shortTestName(fingerprint.family);
    const bool hasTests =
        std::ranges::any_of(group.incidents, [&](IncidentRef ref) { return !runs[ref.run.value()].sessions.empty(); });
    const bool lacksSymbols = group.kind == IncidentKind::Crash && !fingerprint.native.empty() &&
                              incidentAt(runs, group.incidents[0]).hasFrames();
    group.title =
        whatHappened(group, runs) + (!place.empty() ? " in " + shortened(place, 100)
                                     : lacksSymbols ? " in " + shortened(fingerprint.native, 100) + " (no symbols)"
                                     : hasTests     ? " outside any named test"
                                     : group.kind == IncidentKind::Crash ? " with no stack"
                                                                         : "");
}

} // namespace

std::string idOfKey(std::string_view key) {
    return fmt::format("{:012x}", stableHash(key) >> 16);
}

std::optional<GroupId> Grouping::withId(std::string_view id) const {
    const auto found = std::ranges::find(groups, id, &Group::id);
    return found == groups.end() ? std::nullopt : std::optional(GroupId(static_cast<size_t>(found - groups.begin())));
}

Grouping groupIncidents(std::span<const AnalysedRun> runs, const Rules& rules) {
    FrameJudge judge(rules.frames);
    Grouping grouping;
    grouping.groups = joinVariants(collectVariants(runs, judge));
    for (Group& group : grouping.groups)
        describe(group, runs);
    applyEdits(grouping.groups, rules.groups, runs, judge, [&](Group& group) { describe(group, runs); });

    std::ranges::sort(grouping.groups, {}, [](const Group& group) {
        return std::tuple(group.kind, -static_cast<int64_t>(group.incidents.size()), std::string_view(group.id));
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
    const std::string key = fingerprint.key();
    std::vector<GroupId> alike;
    for (size_t i = 0; i < grouping.groups.size(); ++i) {
        const Group& group = grouping.groups[i];
        if (std::ranges::find(group.keys, key) != group.keys.end())
            return GroupId(i);
        if (whyJoined(fingerprint, group.fingerprint))
            alike.emplace_back(i);
    }
    return alike.size() == 1 ? std::optional(alike[0]) : std::nullopt;
}

} // namespace flakescope
