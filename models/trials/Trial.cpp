#include "trials/Trial.h"

#include "trials/TrialError.h"

#include <fcntl.h>
#include <sys/wait.h>

namespace flakescope {
namespace {

/// For the children of a command that has ended, such as a `tee`, to finish by themselves.
constexpr Duration kLinger{500};
/// Between SIGTERM and SIGKILL.
constexpr Duration kGrace{2000};

} // namespace

Trial::Trial(TrialLog log, const std::vector<std::string>& command, std::optional<Duration> timeout, ActiveTime now)
    : m_log(std::move(log)), m_start(now) {
    try {
        m_log.writeHeader(command);
        start(command);
    } catch (const TrialError&) {
        m_log.remove();
        throw;
    }
    if (timeout)
        m_deadline = m_start + *timeout;
}

void Trial::start(const std::vector<std::string>& command) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw TrialError::fromSystem(command.at(0) + " cannot be started");
    m_output = Descriptor(ends[0]);
    const Descriptor writeEnd(ends[1]);
    ::fcntl(m_output.number(), F_SETFL, O_NONBLOCK);
    m_supervisor.emplace(command, writeEnd.number());
}

void Trial::end(ActiveTime now, TrialEnding::Kind kind, int number) {
    if (!m_ending)
        m_ending = TrialEnding{kind, number, std::chrono::duration_cast<Duration>(now - m_start)};
}

void Trial::noteExit(ActiveTime now) {
    m_supervisor->receive();
    const std::optional<int> status = m_supervisor->commandStatus();
    if (!status || m_ending)
        return;
    if (WIFEXITED(*status))
        end(now, TrialEnding::Kind::Exited, WEXITSTATUS(*status));
    else
        end(now, TrialEnding::Kind::Killed, WTERMSIG(*status));
    m_deadline = now + kLinger;
}

void Trial::interrupt(ActiveTime now) {
    noteExit(now);
    end(now, TrialEnding::Kind::Interrupted);
    m_supervisor->order(SupervisorOrder::IncludeDaemons);
    escalate(now);
}

void Trial::escalate(ActiveTime now) {
    m_deadline = now + kGrace;
    if (m_stage == Stage::Running) {
        m_supervisor->order(SupervisorOrder::Terminate);
        m_stage = Stage::Asked;
    } else {
        m_supervisor->order(SupervisorOrder::Kill);
        // A process that is stuck in a driver outlasts even that.
        m_stage = m_stage == Stage::Asked ? Stage::Killed : Stage::GivenUp;
    }
}

void Trial::copyOutput() {
    // Enough to empty the largest pipe, and little enough that an endless writer holds nothing up.
    constexpr int kMostReads = 16;
    std::array<char, 65536> buffer{};
    for (int i = 0; i < kMostReads && m_output.number() >= 0; ++i) {
        const ssize_t size = ::read(m_output.number(), buffer.data(), buffer.size());
        if (size < 0)
            return;
        if (size == 0)
            m_output = Descriptor();
        m_log.write({buffer.data(), static_cast<size_t>(size)});
    }
}

std::optional<TrialEnding> Trial::advance(ActiveTime now) {
    noteExit(now);
    copyOutput();
    if (m_supervisor->isDone() || m_stage == Stage::GivenUp) {
        end(now, TrialEnding::Kind::Interrupted); // has no ending yet only if its supervisor was killed
        m_log.writeFooter(*m_ending);
        return m_ending;
    }
    if (m_deadline && now >= *m_deadline) {
        end(now, TrialEnding::Kind::TimedOut);
        escalate(now);
    }
    return std::nullopt;
}

} // namespace flakescope
