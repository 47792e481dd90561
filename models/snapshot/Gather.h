#pragma once

// Which artifacts make one run. A part is what one artifact says alone, or one session of a log that was split.
// Merging two runs is worse than leaving one in two parts, so parts stay apart wherever there is doubt.
// docs/runs.md gives the rules.

#include "run/AnalysedRun.h"

#include <span>

namespace flakescope {

struct GatheredRun {
    std::vector<size_t> parts; ///< positions; the main one first
    bool isRepeated = false;   ///< they report on a split log, but it is not clear on which of its sessions
};

/// The runs that report files are in. Any other part is a run by itself. The parts of one log stand in a row.
std::vector<GatheredRun> gather(std::span<const AnalysedRun> parts);

} // namespace flakescope
