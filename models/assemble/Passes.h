#pragma once

// From the events of a log to what they mean. Each pass is a pure function of the events and of the passes before it.

#include "assemble/Errors.h"

namespace flakescope {

struct Conclusions {
    Duplicates duplicates;
    Sessions sessions;
    Merged merged; ///< its reports are classified and blamed
    Steps steps;
    std::vector<Incident> errors;
};

/// All passes but the last, buildRuns(), which uses up the events.
Conclusions conclude(const ParsedLog& log, NameCache& names, const RuleList& errorRules = {});

} // namespace flakescope
