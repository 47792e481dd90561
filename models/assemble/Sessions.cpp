#include "assemble/Sessions.h"

#include "assemble/Distances.h"

#include <algorithm>

namespace flakescope {
namespace {

class Follower {
public:
    Follower(const ParsedLog& log, const Duplicates& duplicates)
        : m_log(log), m_duplicates(duplicates), m_states(log.processTags.size()) {}

    Sessions follow() {
        m_result.nesting.resize(m_log.sessions.size());
        m_result.after.reserve(m_log.events.size());
        for (size_t i = 0; i < m_log.events.size(); ++i) {
            StateChange change{m_log.events[i].process};
            if (!m_duplicates.events[i])
                apply(i, change);
            change.state = stateOf(change.process);
            m_result.after.push_back(change);
        }
        return std::move(m_result);
    }

private:
    ProcessState& stateOf(ProcessId process) { return m_states[process.value()]; }

    void apply(size_t index, StateChange& change) {
        const Event& event = m_log.events[index];
        ProcessState& state = stateOf(event.process);
        if (const auto* const began = event.as<SessionBegan>()) {
            change.continuesDeath = began->isLate && isDying(event);
            state = {.session = began->session,
                     .isOpen = true,
                     .lastActivity = change.continuesDeath ? state.lastActivity : event.line};
        } else if (const auto* const progress = event.as<SessionProgressed>()) {
            advance(state, *progress);
        } else if (const auto* const test = event.as<OuterTestEnded>()) {
            change.process = endOuterTest(index, *test);
        } else if (event.as<OutputEnded>()) {
            state = {.lastActivity = event.line};
        } else if (const auto* const reported = event.as<Reported>()) {
            if (m_log[reported->report].kind == ReportKind::Death)
                m_lastDeath = &event;
        }
    }

    static void advance(ProcessState& state, const SessionProgressed& progress) {
        if (!progress.wasActive && state.session != progress.session)
            return;
        const std::optional<Row> last = progress.attempts == 0 ? std::nullopt : std::optional(progress.attempts - 1);
        state = {progress.session, progress.isRunning ? last : std::nullopt,
                 !progress.isRunning && progress.isOpen && !progress.isParallel ? last : std::nullopt, progress.isOpen,
                 progress.activeLine != 0 ? progress.activeLine : state.lastActivity};
    }

    /// Whether the event's process has just said that it dies, and nobody has yet seen it end.
    bool isDying(const Event& event) {
        if (!m_lastDeath || m_lastDeath->process != event.process)
            return false;
        const Report& report = m_log[m_lastDeath->as<Reported>()->report];
        return isFromInside(report.origin) && stateOf(event.process).lastActivity <= report.incident.line &&
               event.line - std::min(event.line, report.lastLine) <= kWithinOneDeath;
    }

    std::vector<SessionId> sessionsIn(const Output& output, SessionId outer) const {
        std::vector<SessionId> inner;
        auto session = std::ranges::lower_bound(m_log.sessions, output.firstLine, {},
                                                [](const SessionLog& one) { return one.info.line; });
        for (; session != m_log.sessions.end() && session->info.line <= output.lastLine; ++session) {
            if (session->process == output.process && !session->wrapsOthers && session->id != outer &&
                !m_duplicates.sessions[session->id.value()])
                inner.push_back(session->id);
        }
        return inner;
    }

    ProcessId endOuterTest(size_t index, const OuterTestEnded& test) {
        const Output output = m_duplicates.outputOf(index, test);
        const std::vector<SessionId> inner = sessionsIn(output, test.session);
        const std::pair name(test.session, m_log[test.session].attempts[test.row].test.index());
        if (const auto earlier = m_innerOfLastAttempt.extract(name)) {
            for (const SessionId session : earlier.mapped())
                m_result.nesting[session.value()].isRetried = true;
        }
        ProcessState& state = stateOf(output.process);
        if (!inner.empty()) {
            for (const SessionId session : inner)
                m_result.nesting[session.value()].isInner = true;
            if (state.session == inner.back())
                state = {.lastActivity = state.lastActivity};
            m_innerOfLastAttempt[name] = m_result.inner[index] = inner;
        }
        state.lastActivity = std::max(state.lastActivity, output.lastLine + 1);
        return output.process;
    }

    const ParsedLog& m_log;
    const Duplicates& m_duplicates;
    Sessions m_result;
    std::vector<ProcessState> m_states; ///< by process
    const Event* m_lastDeath = nullptr;
    std::map<std::pair<SessionId, uint32_t>, std::vector<SessionId>>
        m_innerOfLastAttempt; ///< by outer session and test
};

} // namespace

Sessions followSessions(const ParsedLog& log, const Duplicates& duplicates) {
    return Follower(log, duplicates).follow();
}

} // namespace flakescope
