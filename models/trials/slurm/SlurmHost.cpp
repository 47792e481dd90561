#include "trials/slurm/SlurmHost.h"

#include "run/OwnProgram.h"
#include "text/Strings.h"
#include "trials/TrialError.h"
#include "trials/slurm/NodeTrial.h"

#include <fmt/core.h>

#include <algorithm>
#include <poll.h>

namespace flakescope {
namespace {

/// Slurm's default MaxArraySize is 1001.
constexpr size_t kMostTasksInArray = 1000;
constexpr Duration kSpoolRest{250};
/// The rest between two calls of squeue grows with the age of the series, and further while no receipt comes.
constexpr Duration kShortestRest{1000};
constexpr Duration kUsualRest{10'000};
constexpr Duration kLongestRest{30'000};
/// About a quarter of an hour, which is enough for a controller to restart.
constexpr unsigned kMostFailedAsks = 30;
/// For cancelled jobs to leave the queue.
constexpr Duration kStopPatience{15'000};

} // namespace

SlurmHost::SlurmHost(TrialPlace place) : m_place(std::move(place)) {
    m_program = ownProgram();
}

void SlurmHost::start(TrialLog log, const TrialSpec& spec) {
    try {
        takeSignals();
        if (!m_session && !isStopping()) {
            m_options = sbatchOptionsFrom(m_place.slurm.value_or(""));
            m_session = std::make_unique<Session>(m_place.folder, [this] { return isOutOfPatience(); });
            for (const std::string& name : m_session->spool.removeAbandoned())
                tell(m_session->jobs.cancelNamed(name));
        }
        if (m_unsent.size() == kMostTasksInArray && !isStopping())
            submit();
    } catch (const TrialError&) {
        log.remove();
        throw;
    }
    if (isStopping())
        log.remove();
    else
        m_unsent.emplace_back(std::move(log), spec, TaskFiles(stemOfArray() + std::to_string(m_unsent.size())),
                              m_place.folder);
}

std::string SlurmHost::stemOfArray() const {
    return m_session->spool.path() / fmt::format("{}-", m_arrays);
}

void SlurmHost::submit() {
    const std::string stem = shellQuoted(stemOfArray()) + R"("$SLURM_ARRAY_TASK_ID")";
    const std::string line = fmt::format("exec {} {} {} 2>{}{}", shellQuoted(m_program), kNodeSubcommand, stem, stem,
                                         TaskFiles::kErrorsEnding);
    const std::string array = m_session->jobs.submit(line, m_unsent.size(), m_options);
    for (size_t index = 0; SlurmTask & task : m_unsent)
        task.setJob(fmt::format("{}_{}", array, index++));
    m_tasks.splice(m_tasks.end(), m_unsent);
    ++m_arrays;
    m_lastNews = Clock::now();
}

std::vector<EndedTrial> SlurmHost::advance() {
    constexpr int kMomentMillis = 50;
    pollfd signalSource{m_signals.descriptor(), POLLIN, 0};
    ::poll(&signalSource, 1, kMomentMillis);
    takeSignals();
    try {
        if (!m_unsent.empty() && !isStopping())
            submit();
        if (!m_tasks.empty() && isStopping() && !std::exchange(m_hasCancelled, true))
            tell(m_session->jobs.cancel());
        if (!m_tasks.empty() && isTimeToAsk())
            askQueue();
    } catch (const TrialError& failure) {
        if (!m_stopSignal) // or it may be a command that was given up
            fail(failure.what());
    }
    if (isStopping()) {
        std::ranges::for_each(std::exchange(m_unsent, {}), &SlurmTask::remove);
        if (isOutOfPatience())
            giveUpAll();
        if (m_tasks.empty())
            m_session.reset();
    }
    return std::exchange(m_ended, {});
}

bool SlurmHost::isTimeToAsk() {
    const Clock::time_point now = Clock::now();
    if (now - m_lastLook < kSpoolRest)
        return false;
    m_lastLook = now;
    const std::set<std::string> spooled = m_session->spool.files();
    for (SlurmTask& task : m_tasks) {
        if (task.notice(spooled))
            m_lastNews = now;
    }
    const auto byAge = std::clamp<Clock::duration>((now - m_begin) / 20, kShortestRest, kUsualRest);
    const auto rest = std::clamp<Clock::duration>((now - m_lastNews) / 3, byAge, kLongestRest);
    return now - m_lastAsk >= (isStopping() ? Clock::duration(kShortestRest) : rest);
}

void SlurmHost::askQueue() {
    m_lastAsk = Clock::now(); // also if it throws
    const JobListing listing = m_session->jobs.list();
    m_lastAsk = Clock::now();
    m_failedAsks = listing.complaint.empty() ? 0 : m_failedAsks + 1;
    if (m_failedAsks >= kMostFailedAsks)
        throw TrialError("Slurm no longer answers: " + listing.complaint);
    if (m_failedAsks == 1 && !isStopping())
        tell("squeue failed, and will be asked again: " + listing.complaint);
    if (m_failedAsks > 0)
        return;
    for (auto task = m_tasks.begin(); task != m_tasks.end();) {
        const auto found = listing.tasks.find(task->job());
        const bool isOver = settle(*task, found == listing.tasks.end() ? nullptr : &found->second);
        task = isOver ? m_tasks.erase(task) : std::next(task);
    }
}

bool SlurmHost::settle(SlurmTask& task, const JobStatus* status) {
    const bool isWaiting = status && status->stage == JobStatus::Stage::Waiting;
    try {
        const std::optional<SlurmTask::Result> result = task.settle(status);
        if (!result) {
            if (isWaiting && status->reason != "None" && status->reason != "Priority" && status->reason != "Resources")
                tell("trials wait in the queue; Slurm's reason is " + status->reason);
            return false;
        }
        finish(task, *result);
    } catch (const TrialError& failure) {
        task.remove();
        fail(failure.what());
    }
    if (isWaiting)
        tell(m_session->jobs.cancel(task.job()));
    return true;
}

void SlurmHost::finish(const SlurmTask& task, const SlurmTask::Result& result) {
    m_ended.push_back({task.logPath(), result.ending});
    tell(result.notice);
    m_lostInARow = result.loss.empty() ? 0 : m_lostInARow + 1;
    if (result.loss.empty() || isStopping())
        return;
    tell(fmt::format("a job was lost ({}); such trials are left out of every count", result.loss));
    if (m_lostInARow >= 20 + 3 * m_place.jobs)
        fail(fmt::format("the last {} jobs were all lost ({})", m_lostInARow, result.loss));
}

void SlurmHost::giveUpAll() {
    for (const SlurmTask& task : std::exchange(m_tasks, {})) {
        try {
            finish(task, task.giveUp("CANCELLED"));
        } catch (const TrialError& failure) {
            fail(failure.what());
        }
    }
}

void SlurmHost::takeSignals() {
    const SignalQueue::Arrived arrived = m_signals.take();
    if (arrived.stopRequest) {
        m_stopDeadline = Clock::now() + (m_stopSignal ? Duration() : kStopPatience);
        m_stopSignal = arrived.stopRequest;
    }
    if (arrived.asksToSuspend)
        SignalQueue::suspendThisProcess();
}

bool SlurmHost::isOutOfPatience() {
    takeSignals();
    return m_stopDeadline && Clock::now() >= *m_stopDeadline;
}

void SlurmHost::tell(const std::string& notice) {
    if (!notice.empty() && m_place.onNotice && m_notices.insert(notice).second)
        m_place.onNotice(notice);
}

void SlurmHost::fail(const std::string& error) {
    if (!m_error)
        m_error = error;
    if (!m_stopDeadline)
        m_stopDeadline = Clock::now() + kStopPatience;
}

} // namespace flakescope
