#pragma once

#include "grouping/Fingerprint.h"
#include "run/AnalysedRun.h"

#include <span>

namespace flakescope {

/// The incidents that look like one bug.
struct Group {
    std::string id; ///< made from the fingerprint, so it is the same in any folder
    std::string title;
    IncidentKind kind = IncidentKind::Crash;
    Fingerprint fingerprint;            ///< the commonest among its incidents
    std::vector<std::string> keys;      ///< of all their fingerprints
    std::vector<std::string> notes;     ///< why different fingerprints were put together, or one was taken apart
    std::vector<IncidentRef> incidents; ///< ascending
    TestName onlyTest;                  ///< if it never struck another
    bool edited = false;                ///< by a GroupEdit
};

struct Grouping {
    std::vector<Group> groups;                    ///< crashes first, then by frequency
    std::vector<std::vector<GroupId>> ofIncident; ///< by run, then by incident

    const Group& operator[](GroupId id) const { return groups[id.value()]; }
    GroupId groupOf(IncidentRef incident) const { return ofIncident[incident.run.value()][incident.index]; }
    std::optional<GroupId> withId(std::string_view id) const;
};

/// Equal fingerprints are one group; fingerprints that differ only as inlining or a missing part of the report would
/// make them differ are joined, where that is unambiguous. Then the rules' edits apply.
Grouping groupIncidents(std::span<const AnalysedRun> runs, const Rules& rules);

/// The group that an incident from elsewhere would fall into.
std::optional<GroupId> matchGroup(const Grouping& grouping, const Fingerprint& fingerprint);

/// Twelve hexadecimal digits.
std::string idOfKey(std::string_view key);

} // namespace flakescope
