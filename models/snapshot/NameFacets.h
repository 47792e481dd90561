#pragma once

#include "run/AnalysedRun.h"

#include <span>

namespace flakescope {

/// Sets each run's facets and start: what its log says, and what its path says when compared with the others.
/// "trial17_norm_log_2026-01-23+153614.txt" among its like gives number=17, variant=norm and a time.
void addNameFacets(std::span<AnalysedRun> runs, unsigned jobs = 1);

} // namespace flakescope
