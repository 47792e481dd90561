#pragma once

// Pass 2: which session and which test were under way at each event, and which sessions ran inside others.

#include "assemble/Duplicates.h"

namespace flakescope {

/// What a process was doing.
struct ProcessState {
    std::optional<SessionId> session; ///< the latest to be active
    std::optional<Row> running;       ///< the attempt that was under way
    std::optional<Row> previous;      ///< else the one before, whose teardown may have been
    bool isOpen = false;              ///< the session has no summary yet
    LineNumber lastActivity = 0;      ///< the last line to show that a runner was alive
};

struct StateChange {
    ProcessId process;
    ProcessState state;
    bool continuesDeath = false; ///< the session that begins here is that of a process which is already dying
};

struct Nesting {
    bool isInner = false;   ///< it ran as a test of another runner
    bool isRetried = false; ///< that runner ran the test again
};

struct Sessions {
    std::vector<StateChange> after; ///< by event
    std::vector<Nesting> nesting;   ///< by SessionId
    /// For each OuterTestEnded that has any, by its position: the sessions in its output.
    std::map<size_t, std::vector<SessionId>> inner;
};

Sessions followSessions(const ParsedLog& log, const Duplicates& duplicates);

} // namespace flakescope
