#pragma once

#include "suspects/LineIndex.h"
#include "suspects/Screening.h"

namespace flakescope {

/// For each cohort, the masked lines that come before the blow in its hits and rarely in its controls, and so pass at
/// its alpha. It has the hits' logs read, and then the others' for as long as any line is still in question. The
/// candidates refer to `index`.
std::vector<std::vector<Candidate>> passingLines(LineIndex& index, const std::vector<Cohort>& cohorts,
                                                 const std::vector<double>& alphas, const std::stop_token& stop);

} // namespace flakescope
