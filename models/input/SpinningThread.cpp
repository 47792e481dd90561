#include "input/SpinningThread.h"

#include <exception>
#include <utility>

namespace flakescope {

SpinningThread::SpinningThread()
    : m_thread([this](const std::stop_token& stop) {
          constexpr int kSpinsBeforeNap = 2000; // the reader is then waiting for a disk, or done
          for (int spins = 0; !stop.stop_requested(); ++spins) {
              if (take()) {
                  runTask();
                  m_state = State::Idle;
                  spins = 0;
              } else if (spins < kSpinsBeforeNap) {
                  std::this_thread::yield();
              } else {
                  std::this_thread::sleep_for(std::chrono::milliseconds(1));
                  spins = kSpinsBeforeNap * 9 / 10;
              }
          }
      }) {}

void SpinningThread::runTask() {
    try {
        (*m_task)();
    } catch (...) {
        m_failure = std::current_exception();
    }
}

bool SpinningThread::take() {
    State offered = State::Offered;
    return m_state == offered && m_state.compare_exchange_strong(offered, State::Taken);
}

void SpinningThread::runBeside(const std::function<void()>& own, const std::function<void()>& other) {
    m_task = &other;
    m_state = State::Offered;
    std::exception_ptr failure;
    try {
        own();
    } catch (...) {
        failure = std::current_exception(); // `other` may be running, on the caller's data
    }
    if (take()) {
        runTask();
        m_state = State::Idle;
    }
    while (m_state != State::Idle)
        std::this_thread::yield();
    if (m_failure)
        failure = std::exchange(m_failure, nullptr);
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace flakescope
