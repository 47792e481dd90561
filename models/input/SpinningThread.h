#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace flakescope {

/// A thread for work of a few microseconds, which is less than it takes to wake a sleeping one: so it spins between
/// tasks. Use it only while a processor would otherwise stand idle.
class SpinningThread {
public:
    SpinningThread();

    /// Returns when both are done. If the thread has not begun `other` by the time `own` ends, the caller does that
    /// too. What either throws is thrown here.
    void runBeside(const std::function<void()>& own, const std::function<void()>& other);

private:
    enum class State : uint8_t { Idle, Offered, Taken };
    bool take();
    void runTask();

    std::atomic<State> m_state = State::Idle;
    const std::function<void()>* m_task = nullptr;
    std::exception_ptr m_failure;
    std::jthread m_thread;
};

} // namespace flakescope
