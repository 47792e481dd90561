#pragma once

#include "assemble/Trace.h"
#include "formats/ParsedLog.h"

namespace flakescope {

/// Tests that pass are counted, not listed.
std::vector<TracedEvent> traceEvents(const ParsedLog& log);
/// "session 2": they count from 1.
std::string sessionText(SessionId session);

} // namespace flakescope
