#pragma once

// The JSON that scripts read. docs/cli.md describes it; keys may be added, never renamed or dropped.

#include "report/SummaryReport.h"

namespace flakescope {

std::string summaryJson(const SummaryInput& input);

} // namespace flakescope
