#pragma once

// Which of the lines that a failed step printed is its first cause.

#include "formats/data/RuleFormats.h"

namespace flakescope {

/// All that speaks of why one step failed. Each list is in the order of the log.
struct FailedStep {
    std::vector<LineNumber> ends; ///< of the commands that failed in it, and its own; at least one
    std::vector<LoggedError> errors;
    std::vector<const LoggedException*> exceptions;
    std::vector<QuotedLine> lastLines; ///< before each end
    LineNumber lastSuccess = 0;        ///< where a command or a session last passed
};

/// The first of these that the step has: a full disk; a fatal error; an exception or a possible cause just before the
/// end; a tool's summary; an earlier exception; a guess.
Incident findCause(FailedStep& step, const RuleList& rules);

} // namespace flakescope
