#pragma once

#include "input/Prefilter.h"

#include <span>

namespace flakescope {

/// Where a TeddyMatcher keeps a literal.
struct TeddyPlace {
    size_t bucket;
    size_t offset; ///< of the window in the literal
};

/// Gives each literal the window and the bucket that add the fewest false alarms.
std::vector<TeddyPlace> placeInBuckets(std::span<const Trigger> triggers);

/// The other byte that matches this one of the literal, or the same again.
char otherCaseOf(char c, const Trigger& trigger);

} // namespace flakescope
