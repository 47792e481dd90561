#pragma once

#include "app/cli/TrialLog.h"

#include <sys/types.h>

namespace flakescope::cli {

/// One start of the command, in a process group of its own. Its output reaches the log through a pipe: so a full disk
/// is noticed, and `echo >/dev/stderr` cannot truncate the log.
class Trial {
public:
    /// Throws CommandError, and then leaves no log.
    Trial(TrialLog log, std::vector<std::string> command, std::optional<Duration> timeout);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    /// Kills what is left of the group.
    ~Trial();

    /// To wait on; negative once the output has ended.
    int output() const { return m_output.number(); }
    /// Takes note of what waitpid() said, if that was of this trial's command.
    void noteExit(pid_t process, int status);
    /// Asks the group to end; the second time, kills it.
    void interrupt();
    /// Copies output and keeps the deadlines. Returns true once the group is gone and the log is complete.
    /// Throws CommandError.
    bool advance();
    bool wasInterrupted() const;

private:
    using Clock = std::chrono::steady_clock;
    enum class Stage : uint8_t { Running, Asked, Killed, GivenUp };

    void start(std::vector<std::string> command);
    void copyOutput();
    void escalate();
    /// The first ending stands.
    void end(std::string_view ending);

    TrialLog m_log;
    Descriptor m_output;
    pid_t m_group = 0;
    Clock::time_point m_start = Clock::now();
    std::optional<Clock::time_point> m_deadline; ///< of the stage
    Stage m_stage = Stage::Running;
    std::string m_ending;
    Duration m_duration{};
};

} // namespace flakescope::cli
