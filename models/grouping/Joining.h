#pragma once

// One bug can show under several fingerprints. This finds the buckets that belong together.

#include "grouping/Bucket.h"

namespace flakescope {

/// What was decided about one bucket. The numbers are positions among the buckets.
struct Join {
    size_t leader;                  ///< the bucket that stands for all that are joined with this one
    size_t leaderInVersion1;        ///< the one that did under that version's rules, and gave the group its id
    std::vector<std::string> notes; ///< why this one was joined
};

/// One for each bucket. They are joined where inlining or a missing part of the report explains the difference, and no
/// third one could be meant.
std::vector<Join> joinBuckets(std::span<const Bucket> buckets);

/// Why two different fingerprints would be joined if they were alone, or nothing if they would not.
std::optional<std::string> whyJoined(const Fingerprint& a, const Fingerprint& b);

/// The same for two that differ only in their sites.
std::optional<std::string> whySitesAreJoined(const Fingerprint& a, const Fingerprint& b);

} // namespace flakescope
