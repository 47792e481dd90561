#pragma once

// Pass 3: the reports of one death, from its runtime out to the CI system, become one. So do those of a timeout.

#include "assemble/MergedReport.h"
#include "assemble/Sessions.h"

#include <set>

namespace flakescope {

using AttemptRef = std::pair<SessionId, Row>;

struct StatedOutcome {
    LineNumber line;
    Outcome outcome;
};

struct Merged {
    MergedReports reports;
    std::vector<StatedOutcome> outcomes;
    std::set<AttemptRef> replaced; ///< outer tests that count no more, since the log shows what ran inside
    bool hasTooManyDeaths = false; ///< for limits::kCrashesPerLog
};

Merged mergeReports(const ParsedLog& log, const Duplicates& duplicates, const Sessions& sessions);

} // namespace flakescope
