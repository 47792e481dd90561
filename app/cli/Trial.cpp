#include "app/cli/Trial.h"

#include "app/cli/Commands.h"
#include "input/ByteStream.h"
#include "run/RepeatLog.h"
#include "run/Signal.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace flakescope::cli {
namespace {

using namespace repeatlog;

/// For the children of a command that has ended, such as a `tee`, to finish by themselves.
constexpr Duration kLinger{500};
/// Between SIGTERM and SIGKILL.
constexpr Duration kGrace{2000};

std::string endingOf(int status) {
    if (WIFEXITED(status))
        return std::string(kExit) + std::to_string(WEXITSTATUS(status));
    const std::optional<Signal> signal = signalNumbered(WTERMSIG(status));
    return std::string(kSignal) +
           (signal ? std::string(nameOf(*signal)) : "signal " + std::to_string(WTERMSIG(status)));
}

} // namespace

Trial::Trial(TrialLog log, std::vector<std::string> command, std::optional<Duration> timeout) : m_log(std::move(log)) {
    try {
        m_log.writeHeader(command);
        start(std::move(command));
    } catch (const CommandError&) {
        m_log.remove();
        throw;
    }
    if (timeout)
        m_deadline = m_start + *timeout;
}

Trial::~Trial() {
    if (m_group != 0)
        ::kill(-m_group, SIGKILL);
}

void Trial::start(std::vector<std::string> command) {
    const std::string complaint = command.at(0) + " cannot be started";
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw CommandError(InputError::fromSystem(complaint).what());
    m_output = Descriptor(ends[0]);
    const Descriptor writeEnd(ends[1]);
    ::fcntl(m_output.number(), F_SETFL, O_NONBLOCK);
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, writeEnd.number(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, writeEnd.number(), STDERR_FILENO);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // The trial must not inherit what this process blocks or ignores.
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    sigset_t signals{};
    ::sigemptyset(&signals);
    ::posix_spawnattr_setsigmask(&attributes, &signals);
    ::sigfillset(&signals);
    ::posix_spawnattr_setsigdefault(&attributes, &signals);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int error = ::posix_spawnp(&m_group, arguments[0], &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw CommandError(complaint + ": " + std::generic_category().message(error));
}

void Trial::end(std::string_view ending) {
    if (!m_ending.empty())
        return;
    m_ending = ending;
    m_duration = std::chrono::duration_cast<Duration>(Clock::now() - m_start);
}

void Trial::noteExit(pid_t process, int status) {
    if (process != m_group)
        return;
    end(endingOf(status));
    if (m_stage == Stage::Running)
        m_deadline = Clock::now() + kLinger;
}

void Trial::interrupt() {
    end(kInterrupted);
    escalate();
}

bool Trial::wasInterrupted() const {
    return m_ending == kInterrupted;
}

void Trial::escalate() {
    m_deadline = Clock::now() + kGrace;
    if (m_stage == Stage::Running) {
        ::kill(-m_group, SIGTERM);
        ::kill(-m_group, SIGCONT); // one that read from the terminal is stopped
        m_stage = Stage::Asked;
    } else {
        ::kill(-m_group, SIGKILL);
        // A process that is stuck in a driver outlasts even that.
        m_stage = m_stage == Stage::Asked ? Stage::Killed : Stage::GivenUp;
    }
}

void Trial::copyOutput() {
    // Enough to empty the largest pipe, and little enough that an endless writer holds nothing up.
    constexpr int kMostReads = 16;
    std::array<char, 65536> buffer{};
    for (int i = 0; i < kMostReads && output() >= 0; ++i) {
        const ssize_t size = ::read(output(), buffer.data(), buffer.size());
        if (size < 0)
            return;
        if (size == 0)
            m_output = Descriptor();
        m_log.write({buffer.data(), static_cast<size_t>(size)});
    }
}

bool Trial::advance() {
    const bool isOver = !m_ending.empty() && (m_stage == Stage::GivenUp || ::kill(-m_group, 0) != 0);
    if (isOver) {
        m_group = 0;
    } else if (m_deadline && Clock::now() >= *m_deadline) {
        end(kTimedOut);
        escalate();
    }
    copyOutput();
    if (isOver)
        m_log.writeFooter(m_duration, m_ending);
    return isOver;
}

} // namespace flakescope::cli
