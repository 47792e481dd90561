#pragma once

#include <cstddef>
#include <functional>

namespace flakescope {

/// What is done with each piece of a stream. `lane` is 0 or 1, and says which thread does it.
struct Stages {
    std::function<bool(size_t lane)> fetch;   ///< one thread at a time; false at the end
    std::function<void(size_t lane)> prepare; ///< both at once
    std::function<void(size_t lane)> finish;  ///< one at a time, in the order of fetching
};

/// Two threads take the pieces in turns, so that a piece stays in one processor's cache through all its stages. At most
/// two are under way. What a stage throws is thrown here, after the earlier pieces were finished and no later one.
void inTurns(const Stages& stages);

} // namespace flakescope
