#pragma once

// Pass 4: with the whole log in view, which reports are crashes, which are findings, and which are nothing.

#include "assemble/MergedReport.h"

namespace flakescope {

/// Afterwards `deaths` holds only crashes: not what a timeout killed, what a passing test printed, or what a sanitizer
/// let go on. A finding that the process died of has become a crash.
MergedReports classify(const ParsedLog& log, MergedReports reports);

} // namespace flakescope
