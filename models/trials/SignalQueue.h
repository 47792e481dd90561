#pragma once

#include "trials/Descriptor.h"

#include <csignal>
#include <optional>

namespace flakescope {

/// While it lives, the signals that end, suspend and continue this process arrive through a descriptor. Make it before
/// any other thread, which would otherwise take them.
class SignalQueue {
public:
    struct Arrived {
        std::optional<int> stopRequest; ///< SIGINT or its like
        bool asksToSuspend = false;     ///< Ctrl+Z
        bool wasContinued = false;      ///< the process has been standing still
    };

    /// Throws TrialError.
    SignalQueue();
    SignalQueue(const SignalQueue&) = delete;
    SignalQueue& operator=(const SignalQueue&) = delete;
    ~SignalQueue();

    int descriptor() const { return m_queue.number(); }
    /// What arrived since the last call. It does not wait.
    Arrived take() const;
    /// Does what Ctrl+Z does by default. Returns when the process is continued.
    static void suspendThisProcess();

private:
    Descriptor m_queue;
    sigset_t m_blockedBefore{};
};

} // namespace flakescope
