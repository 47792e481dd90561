#pragma once

#include "run/Incident.h"
#include "run/Limits.h"

#include <algorithm>
#include <array>
#include <utility>

namespace flakescope {

enum class Limit : uint8_t {
    Frames,
    FramesInStack,
    Stacks,
    Reports,
    Failures,
    Results,
    Sessions,
    Processes,
    Events,
    Exceptions,
    FacetsAndExits
};

/// Holds one log to run/Limits.h, and remembers which limits it ran into.
class Budget {
public:
    /// Whether one more may be kept.
    bool allows(Limit limit);
    void addFrame(Stack& stack, Frame frame);
    /// For a stack that is printed outermost first. Past the limit, the outer frames make room.
    void addInnerFrame(Stack& stack, Frame frame);
    /// Past the limit, the returned stack is one that is not kept.
    Stack& addStack(Incident& incident, StackRole role, std::string_view label);

    /// Throws InputError once the log has announced more than limits::kCrashesRead crashes.
    void stopIfFlooded() const {
        if (m_used[static_cast<size_t>(Limit::Reports)] > limits::kCrashesRead)
            stop();
    }
    /// Whether something was dropped that could have changed the outcome.
    bool mayHaveLostTrouble() const;
    /// One message for each limit that was hit.
    std::vector<std::string> complaints() const;

private:
    [[noreturn]] static void stop();

    static constexpr size_t kLimits = static_cast<size_t>(Limit::FacetsAndExits) + 1;
    std::array<size_t, kLimits> m_used{};
    std::array<bool, kLimits> m_exceeded{};
    Stack m_spare;
};

} // namespace flakescope
