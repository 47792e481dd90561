#pragma once

// One bug can show under several signatures. This finds which belong together.

#include "analysis/Grouping.h"

#include <set>

namespace flakescope {

/// The incidents that have one signature.
struct Variant {
    std::string key;
    Signature signature;
    std::vector<IncidentRef> incidents;
    std::map<std::string, SignatureFrame> thirdFrames; ///< by key
    std::set<std::string> buildMarks;                  ///< a frame's name and its SignatureFrame::buildMark
    std::set<uint64_t> nullOffsets;                    ///< fault addresses near 0: the offset of a member
    std::set<std::string_view> tests;

    void add(IncidentRef ref, const Incident& incident, const Signature& own);
};

/// The groups have no title yet.
std::vector<Group> joinVariants(std::vector<Variant> variants);

/// Why two different signatures would be joined if they were alone, or nothing if they would not.
std::optional<std::string> whyJoined(const Signature& a, const Signature& b);

} // namespace flakescope
