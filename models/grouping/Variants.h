#pragma once

// One bug can show under several fingerprints. This finds which belong together.

#include "grouping/Grouping.h"

#include <set>

namespace flakescope {

/// The incidents that have one fingerprint.
struct Variant {
    std::string key;
    Fingerprint fingerprint;
    std::vector<IncidentRef> incidents;
    std::map<std::string, FingerprintFrame> thirdFrames; ///< by key
    std::set<std::string> buildMarks;                    ///< a frame's name and its FingerprintFrame::buildMark
    std::set<uint64_t> nullOffsets;                      ///< fault addresses near 0: the offset of a member
    std::set<std::string_view> tests;

    void add(IncidentRef ref, const Incident& incident, const Fingerprint& own);
};

/// The groups have no title yet.
std::vector<Group> joinVariants(std::vector<Variant> variants);

/// Why two different fingerprints would be joined if they were alone, or nothing if they would not.
std::optional<std::string> whyJoined(const Fingerprint& a, const Fingerprint& b);

} // namespace flakescope
