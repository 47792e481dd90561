#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

namespace flakescope {

/// Hands out the numbers below a count, each once, to any number of threads.
class WorkQueue {
public:
    explicit WorkQueue(size_t count) : m_count(count) {}
    std::optional<size_t> next() {
        const size_t index = m_next++;
        return index < m_count ? std::optional(index) : std::nullopt;
    }

private:
    std::atomic<size_t> m_next = 0;
    size_t m_count;
};

/// `jobs`, or for 0 one per processor.
size_t threadsFor(unsigned jobs);

/// Runs `worker` on threadsFor(jobs) threads, this one among them, and waits for all.
/// An exception from any of them is thrown again here.
void inParallel(size_t count, unsigned jobs, const std::function<void(WorkQueue&)>& worker);

} // namespace flakescope
