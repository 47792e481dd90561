#pragma once

#include "grouping/Fingerprint.h"
#include "grouping/GroupMark.h"
#include "run/AnalysedRun.h"

#include <span>

namespace flakescope {

inline const Incident& incidentAt(std::span<const AnalysedRun> runs, IncidentRef ref) {
    return runs[ref.run.value()].incidents[ref.index];
}

/// The incidents that look like one bug: those of a set of fingerprints, which the evidence or the user joined.
struct Group {
    std::string id;                    ///< the one that is shown; it is among `ids`
    std::vector<std::string> ids;      ///< that are this group's alone: those of its fingerprints, and of edits
    std::vector<std::string> broadIds; ///< of its fingerprints with less detail, which other groups may share
    std::string title;
    IncidentKind kind = IncidentKind::Crash;
    Fingerprint fingerprint;            ///< the commonest among its incidents
    std::vector<std::string> notes;     ///< why different fingerprints were put together, or one was taken apart
    std::vector<IncidentRef> incidents; ///< ascending
    TestName onlyTest;                  ///< if it never occurred in another
    bool edited = false;                ///< by a GroupEdit

    bool answersTo(std::string_view anyId) const;
    /// All that it answers to but `id`, each once.
    std::vector<std::string> otherIds() const;
};

/// The group that an id stands for: the one whose own it is, else the first to occur of those that share it.
std::optional<size_t> positionOfId(std::span<const Group> groups, std::string_view id);

struct Grouping {
    std::vector<Group> groups;                    ///< crashes first, then by frequency
    std::vector<std::vector<GroupId>> ofIncident; ///< by run, then by incident

    const Group& operator[](GroupId id) const { return groups[id.value()]; }
    GroupId groupOf(IncidentRef incident) const { return ofIncident[incident.run.value()][incident.index]; }
    GroupMark markOf(GroupId group) const;
    /// See positionOfId().
    std::optional<GroupId> withId(std::string_view id) const;
};

/// Equal fingerprints are one group; fingerprints that differ only as inlining or a missing part of the report would
/// make them differ are joined, where that is unambiguous. Then the rules' edits apply. See docs/groups.md.
Grouping groupIncidents(std::span<const AnalysedRun> runs, const Rules& rules);

/// The group that an incident from elsewhere would fall into.
std::optional<GroupId> matchGroup(const Grouping& grouping, const Fingerprint& fingerprint);

} // namespace flakescope
