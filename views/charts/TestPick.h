#pragma once

// What a test's bar shows, and what a click on it picks.

#include "stats/Breakdown.h"
#include "views/charts/Chart.h"

namespace flakescope {

/// Its bad attempts, by status.
std::vector<std::pair<Status, uint32_t>> partsOf(const TestTally& test);

/// The runs among `runs` in which a row's tests went wrong; if there are none, those that ran them.
Pick pickTest(const Snapshot& snapshot, std::span<const RunId> runs, const TestRows& tests, size_t row);

} // namespace flakescope
