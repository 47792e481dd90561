#pragma once

#include "run/AnalysedRun.h"

#include <span>

namespace flakescope {

/// Sets AnalysedRun::exclusion: a log without tests or a verdict stays out of the rates unless it is one of a series of
/// trials, and a JUnit XML file stays out beside the console log of its session.
void decideWhatCounts(std::span<AnalysedRun> runs);

} // namespace flakescope
