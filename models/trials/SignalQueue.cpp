#include "trials/SignalQueue.h"

#include "trials/TrialError.h"

#include <sys/signalfd.h>

namespace flakescope {

SignalQueue::SignalQueue() {
    sigset_t wanted{};
    ::sigemptyset(&wanted);
    for (const int number : {SIGINT, SIGTERM, SIGQUIT, SIGCONT})
        ::sigaddset(&wanted, number);
    for (const int number : {SIGHUP, SIGTSTP}) { // unless the caller chose to ignore them, as nohup does
        if (struct sigaction action{}; ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
            ::sigaddset(&wanted, number);
    }
    m_queue = Descriptor(::signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK));
    if (descriptor() < 0)
        throw TrialError::fromSystem("trials cannot be started");
    ::pthread_sigmask(SIG_BLOCK, &wanted, &m_blockedBefore);
}

SignalQueue::~SignalQueue() {
    ::pthread_sigmask(SIG_SETMASK, &m_blockedBefore, nullptr);
}

SignalQueue::Arrived SignalQueue::take() const {
    Arrived arrived;
    for (signalfd_siginfo info{}; ::read(descriptor(), &info, sizeof info) > 0;) {
        if (info.ssi_signo == SIGTSTP)
            arrived.asksToSuspend = true;
        else if (info.ssi_signo == SIGCONT)
            arrived.wasContinued = true;
        else
            arrived.stopRequest = static_cast<int>(info.ssi_signo);
    }
    return arrived;
}

void SignalQueue::suspendThisProcess() {
    sigset_t suspend{};
    ::sigemptyset(&suspend);
    ::sigaddset(&suspend, SIGTSTP);
    std::raise(SIGTSTP);
    ::pthread_sigmask(SIG_UNBLOCK, &suspend, nullptr); // it stops here
    ::pthread_sigmask(SIG_BLOCK, &suspend, nullptr);
}

} // namespace flakescope
