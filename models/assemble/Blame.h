#pragma once

// Pass 5: which test a crash, a timeout or a finding is blamed on. Formats only pass on names.

#include "assemble/MergedReport.h"

namespace flakescope {

/// Sets each report's test and `blame`, and its row where the session has that attempt.
MergedReports blameTests(const ParsedLog& log, MergedReports reports, NameCache& names);

} // namespace flakescope
