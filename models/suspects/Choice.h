#pragma once

#include "suspects/Screening.h"

namespace flakescope {

/// Takes the strongest, then tests the rest given it, so that a polluter's neighbours drop out. An onset is kept even
/// where another suspect explains it, unless `orderIsOnlyByName`.
GroupSuspects chooseSuspects(const CountedRuns& counted, const ComparedRuns& compared,
                             const std::vector<Candidate>& candidates, bool orderIsOnlyByName);

} // namespace flakescope
