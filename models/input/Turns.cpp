#include "input/Turns.h"

#include "run/Parallel.h"

#include <atomic>
#include <exception>
#include <thread>

namespace flakescope {
namespace {

/// Lets the holders of tickets through in the order of their numbers.
class alignas(64) Turnstile {
public:
    void waitFor(uint32_t ticket) const {
        constexpr int kSpins = 200; // a turn takes a few microseconds, which is less than waking a thread
        for (int spins = 0; spins < kSpins && m_served != ticket; ++spins)
            std::this_thread::yield();
        for (uint32_t served = m_served; served != ticket; served = m_served)
            m_served.wait(served);
    }

    void pass() {
        ++m_served;
        m_served.notify_all();
    }

private:
    std::atomic<uint32_t> m_served = 0;
};

} // namespace

void inTurns(const Stages& stages) {
    Turnstile fetching;
    Turnstile finishing;
    std::atomic<uint32_t> tickets = 0;
    std::atomic<size_t> lanes = 0;
    std::atomic<bool> hasEnded = false;
    std::exception_ptr failure; // the first in the order of finishing
    inParallel(2, 2, [&](WorkQueue& /*queue*/) {
        const size_t lane = lanes++;
        while (!hasEnded) {
            std::exception_ptr thrown;
            const auto attempt = [&](const auto& stage) {
                try {
                    stage();
                    return true;
                } catch (...) {
                    thrown = std::current_exception();
                    return false;
                }
            };
            const uint32_t ticket = tickets++;
            fetching.waitFor(ticket);
            bool isFetched = false;
            attempt([&] { isFetched = !hasEnded && stages.fetch(lane); });
            if (!isFetched)
                hasEnded = true;
            fetching.pass();
            const bool isPrepared = isFetched && attempt([&] { stages.prepare(lane); });
            finishing.waitFor(ticket);
            if (isPrepared && !failure)
                attempt([&] { stages.finish(lane); });
            if (thrown && !failure) {
                failure = thrown;
                hasEnded = true;
            }
            finishing.pass();
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace flakescope
