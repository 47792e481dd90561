#pragma once

// Pass 1: what a log prints twice counts once.

#include "formats/ParsedLog.h"

namespace flakescope {

struct Duplicates {
    std::vector<bool> events;   ///< by position: it only repeats what is told elsewhere
    std::vector<bool> sessions; ///< by SessionId
    /// For each OuterTestEnded, by its position: the output that counts, which is the live one if that tells anything.
    std::map<size_t, Output> liveOutputs;

    Output outputOf(size_t event, const OuterTestEnded& test) const;
};

/// Finds the second copy of an outer test's output, and the sessions that only mirror another runner's.
Duplicates findDuplicates(const ParsedLog& log);

} // namespace flakescope
