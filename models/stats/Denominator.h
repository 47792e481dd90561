#pragma once

#include "run/AnalysedRun.h"

#include <span>

namespace flakescope {

/// Sets AnalysedRun::exclusion, unless loading has. A log without tests or an outcome stays out of the rates unless it
/// is one of a series.
void decideWhatCounts(std::span<AnalysedRun> runs);

} // namespace flakescope
