#pragma once

// Pass 7: why each step failed in which no test, crash or hang says so.

#include "assemble/Steps.h"
#include "formats/data/RuleFormats.h"

namespace flakescope {

/// At most one for each step, in the order of the log. An error can also be all that shows that the last step failed.
std::vector<Incident> findErrors(const ParsedLog& log, const Steps& steps, const MergedReports& reports,
                                 const RuleList& rules);

} // namespace flakescope
