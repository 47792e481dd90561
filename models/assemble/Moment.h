#pragma once

#include "assemble/MergedReport.h"
#include "assemble/Sessions.h"

namespace flakescope {

/// How things stood just before one event.
struct Moment {
    const ParsedLog& log;
    std::vector<ProcessState> states; ///< by process
    ProcessId process;                ///< of the event
    LineNumber line = 0;
    LineNumber lastSessionLine = 0; ///< where the latest session began that could follow the latest death

    const ProcessState& operator[](ProcessId id) const { return states[id.value()]; }
    /// Whether a runner in its process has shown life since.
    bool hasOutlived(const MergedReport& report) const {
        return (*this)[report.process].lastActivity > report.incident.line;
    }
};

} // namespace flakescope
