#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "app/cli/Trial.h"
#include "input/ByteStream.h"
#include "report/Wording.h"
#include "snapshot/Load.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <future>
#include <list>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace flakescope::cli {
namespace {

/// While it lives, requests to stop and the ends of children arrive through a descriptor.
class Signals {
public:
    Signals() {
        std::signal(SIGCHLD, SIG_DFL);
        sigset_t wanted{};
        ::sigemptyset(&wanted);
        for (const int number : {SIGCHLD, SIGINT, SIGTERM, SIGQUIT})
            ::sigaddset(&wanted, number);
        if (struct sigaction hangUp{}; ::sigaction(SIGHUP, nullptr, &hangUp) == 0 && hangUp.sa_handler != SIG_IGN)
            ::sigaddset(&wanted, SIGHUP); // but not under nohup
        m_queue = Descriptor(::signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK));
        if (descriptor() < 0)
            throw CommandError(InputError::fromSystem("trials cannot be started").what());
        ::pthread_sigmask(SIG_BLOCK, &wanted, &m_before);
    }
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals() { ::pthread_sigmask(SIG_SETMASK, &m_before, nullptr); }

    int descriptor() const { return m_queue.number(); }

    /// The signal that asked to stop since the last call, or 0.
    int takeStopRequest() const {
        int request = 0;
        for (signalfd_siginfo info{}; ::read(descriptor(), &info, sizeof info) > 0;)
            request = info.ssi_signo == SIGCHLD ? request : static_cast<int>(info.ssi_signo);
        return request;
    }

private:
    Descriptor m_queue;
    sigset_t m_before{};
};

/// Reads the folder on another thread as it fills, so that no trial waits for the parser.
class RateSoFar {
public:
    explicit RateSoFar(std::string folder) : m_folder(std::move(folder)) {}
    RateSoFar(const RateSoFar&) = delete;
    RateSoFar& operator=(const RateSoFar&) = delete;
    ~RateSoFar() { m_stop.request_stop(); }

    /// The latest that is known; empty at first.
    std::string text(unsigned finished) {
        const auto now = std::chrono::steady_clock::now();
        if (m_reading.valid() && m_reading.wait_for(Duration(0)) == std::future_status::ready) {
            m_latest = m_reading.get();
            m_restsUntil = now + std::chrono::seconds(1);
        }
        if (!m_reading.valid() && finished != m_finished && now >= m_restsUntil) {
            m_finished = finished;
            m_reading = std::async(std::launch::async, [this, previous = m_latest] { return read(previous, 1); });
        }
        if (!m_latest || m_latest->summary().crashRate.of == 0)
            return {};
        return headline(*m_latest).at(0).text;
    }

    SharedSnapshot atTheEnd() { return read(m_reading.valid() ? m_reading.get() : m_latest, 0); }

private:
    SharedSnapshot read(const SharedSnapshot& previous, unsigned jobs) const {
        auto all =
            load({m_folder}, {.jobs = jobs}, m_stop.get_token(), nullptr, previous ? &previous->collection() : nullptr);
        return all ? std::make_shared<const Snapshot>(std::move(all)) : nullptr;
    }

    std::string m_folder;
    SharedSnapshot m_latest;
    unsigned m_finished = 0;
    std::chrono::steady_clock::time_point m_restsUntil;
    std::stop_source m_stop;
    std::future<SharedSnapshot> m_reading;
};

struct Result {
    unsigned finished = 0;
    int stopSignal = 0;
    std::string error;
};

/// Keeps the wanted number of trials running until all are done, or something stops them.
class Series {
public:
    Series(const RepeatOptions& options, TrialFolder& folder) : m_options(options), m_folder(folder) {
        // Orphans come to this process: where nothing else reaps them, their group would never seem to be gone.
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    }

    Result run(RateSoFar& rate) {
        for (startTrials(); !m_trials.empty(); startTrials()) {
            if (isTerminal(stderr))
                showState(rate.text(m_result.finished));
            waitForNews();
            advanceTrials();
        }
        showProgress({});
        return m_result;
    }

private:
    bool isStopping() const { return m_result.stopSignal != 0 || !m_result.error.empty(); }

    void startTrials() {
        std::optional<Duration> timeout;
        if (m_options.timeoutSeconds > 0)
            timeout = Duration(std::llround(m_options.timeoutSeconds * 1000));
        try {
            for (; !isStopping() && m_started < m_options.count && m_trials.size() < m_options.jobs; ++m_started)
                m_trials.emplace_back(m_folder.newLog(), m_options.command, timeout);
        } catch (const CommandError& error) {
            fail(error);
        }
    }

    void waitForNews() {
        constexpr int kTickMillis = 50;
        std::vector<pollfd> sources{{m_signals.descriptor(), POLLIN, 0}};
        for (const Trial& trial : m_trials)
            sources.push_back({trial.output(), POLLIN, 0});
        ::poll(sources.data(), sources.size(), kTickMillis);
        const int request = m_signals.takeStopRequest();
        int status = 0;
        for (pid_t child = ::waitpid(-1, &status, WNOHANG); child > 0; child = ::waitpid(-1, &status, WNOHANG)) {
            for (Trial& trial : m_trials)
                trial.noteExit(child, status);
        }
        if (request != 0) {
            m_result.stopSignal = request;
            std::ranges::for_each(m_trials, &Trial::interrupt);
        }
    }

    void advanceTrials() {
        for (auto trial = m_trials.begin(); trial != m_trials.end();) {
            try {
                const bool isOver = trial->advance();
                m_result.finished += isOver && !trial->wasInterrupted() ? 1U : 0U;
                trial = isOver ? m_trials.erase(trial) : std::next(trial);
            } catch (const CommandError& error) {
                trial = m_trials.erase(trial);
                fail(error);
            }
        }
    }

    void fail(const CommandError& error) {
        if (!isStopping())
            std::ranges::for_each(m_trials, &Trial::interrupt);
        if (m_result.error.empty())
            m_result.error = error.what();
    }

    void showState(const std::string& rate) {
        std::string state =
            isStopping() ? "Stopping the trials"
                         : fmt::format("{} of {} done{}", withCommas(m_result.finished),
                                       counted(m_options.count, "trial"), rate.empty() ? "" : "; so far " + rate);
        if (state != m_shown)
            showProgress(state);
        m_shown = std::move(state);
    }

    const RepeatOptions& m_options;
    TrialFolder& m_folder;
    Signals m_signals;
    std::list<Trial> m_trials;
    unsigned m_started = 0;
    Result m_result;
    std::string m_shown;
};

} // namespace

ExitStatus repeat(const RepeatOptions& options) {
    TrialFolder folder(options.folder);
    const std::string path = options.folder.starts_with('-') ? "./" + options.folder : options.folder;
    RateSoFar rate(path);
    const Result result = Series(options, folder).run(rate);
    if (!result.error.empty()) {
        folder.removeIfUnused();
        throw CommandError(result.error +
                           (result.finished == 0 ? "" : "; kept " + counted(result.finished, "finished trial")));
    }
    const std::string ran = result.stopSignal == 0 ? "Ran " + counted(result.finished, "trial")
                                                   : fmt::format("Stopped after {} of {}", withCommas(result.finished),
                                                                 counted(options.count, "trial"));
    const std::string closing = fmt::format("{}. In {}: {}\nFor the details: flakescope-cli report {}\n", ran, path,
                                            plainText(headline(*rate.atTheEnd())), shellQuoted(path));
    std::fputs(printable(closing).c_str(), stdout);
    std::fflush(stdout);
    if (result.stopSignal != 0) { // by the signal itself, so that a shell's loop around this call stops too
        std::signal(result.stopSignal, SIG_DFL);
        std::raise(result.stopSignal);
    }
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
