#include "run/Parallel.h"

#include <algorithm>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace flakescope {

size_t threadsFor(unsigned jobs) {
    constexpr unsigned kMostByDefault = 16; // beyond this, memory bandwidth is the limit
    return jobs != 0 ? jobs : std::clamp(std::thread::hardware_concurrency(), 1U, kMostByDefault);
}

void inParallel(size_t count, unsigned jobs, const std::function<void(WorkQueue&)>& worker) {
    WorkQueue queue(count);
    std::mutex mutex;
    std::exception_ptr failure;
    const auto work = [&] {
        try {
            worker(queue);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            failure = std::current_exception();
        }
    };
    {
        const size_t wanted = std::min(count, threadsFor(jobs));
        std::vector<std::jthread> others;
        for (size_t i = 1; i < wanted; ++i) {
            try {
                others.emplace_back(work);
            } catch (const std::system_error&) {
                break; // the system gives no more threads; those that run will do all the work
            }
        }
        work();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace flakescope
