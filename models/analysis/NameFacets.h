#pragma once

#include "trial/Run.h"

#include <span>

namespace flakescope {

/// Sets each run's facets and start: what its log says, and what its path says when compared with the others.
/// "trial17_norm_log_2026-01-23+153614.txt" among its like gives number=17, variant=norm and a time.
void addNameFacets(std::span<Run> runs);

/// The path without what is only packaging: "job.log.gz#2" is "job".
std::string_view withoutExtensions(std::string_view path);

} // namespace flakescope
