#include "assemble/Errors.h"

#include "assemble/Causes.h"
#include "assemble/Distances.h"
#include "formats/errors/ErrorText.h"
#include "formats/errors/Guess.h"
#include "text/Strings.h"

#include <algorithm>
#include <map>

namespace flakescope {
namespace {

/// From an error that is fatal to the end of a log that states no exit status: the source that a compiler quotes, a
/// tool's advice. After more than that, the script has gone on.
constexpr LineNumber kFatalToEnd = 30;
/// How many of a log's last lines are searched for an error, when nothing says that there is one.
constexpr size_t kLastLines = 6;

LineNumber lineOf(const LoggedError& error) {
    return error.incident.line;
}

LineNumber lastLineOf(const SessionLog& session) {
    const LineNumber lastResult =
        session.attempts.empty() ? 0 : std::max(session.attempts.back().line, session.attempts.back().statusLine);
    return std::max({session.info.line, session.endLine, lastResult});
}

uint32_t failuresCountedBy(const SessionLog& session) {
    return std::max(session.unnamed.failed + session.unnamed.error,
                    session.totals ? session.totals->failed + session.totals->error : 0);
}

Incident unnamedFailures(LineNumber line, uint32_t count) {
    return {.kind = IncidentKind::Error,
            .line = line,
            .firstLine = line,
            .errorKind = ErrorKind::Test,
            .message = counted(count, "test") + " failed, and the log does not say which",
            .cause = std::string(kNoTestNamed)};
}

bool isGuess(const Incident& error) {
    return error.errorKind == ErrorKind::Unknown;
}

class ErrorFinder {
public:
    ErrorFinder(const ParsedLog& log, const Steps& steps, const MergedReports& reports, const RuleList& rules)
        : m_log(log), m_steps(steps), m_rules(rules), m_hasFindings(!reports.findings.empty()) {
        for (const std::vector<MergedReport>* list : {&reports.deaths, &reports.timeouts}) {
            for (const MergedReport& report : *list)
                m_reasons.push_back(report.incident.line);
        }
        for (const SessionLog& session : log.sessions)
            addSession(session);
        std::ranges::sort(m_reasons);
        std::ranges::sort(m_redSessions);
    }

    std::vector<Incident> find() const {
        std::vector<Incident> errors;
        for (const Step& step : m_steps.list) {
            const bool mayHaveFailed = step.end == StepEnd::Failed || step.end == StepEnd::Unstated;
            if (!mayHaveFailed || hasAnyIn(m_reasons, step.lines))
                continue;
            FailedStep failed = evidenceOf(step);
            if (failed.ends.empty() && !endsInAnError(step, failed))
                continue;
            addLastLines(step, failed);
            Incident cause = findCause(failed, m_rules);
            if (const auto unnamed = m_unnamedFailures.lower_bound(step.lines.first);
                isGuess(cause) && unnamed != m_unnamedFailures.end() && step.lines.holds(unnamed->first))
                cause = unnamedFailures(unnamed->first, unnamed->second);
            errors.push_back(std::move(cause));
        }
        // A step that fails for no reason of its own most likely fails for that of another, or was allowed to.
        if (!m_reasons.empty() || m_hasFindings || !std::ranges::all_of(errors, isGuess))
            std::erase_if(errors, isGuess);
        else
            errors.resize(std::min<size_t>(errors.size(), 1));
        return errors;
    }

private:
    void addSession(const SessionLog& session) {
        m_lastOfTests = std::max(m_lastOfTests, lastLineOf(session));
        std::map<uint32_t, LineNumber> bad; // by test; one that passed when it was tried again explains nothing
        for (const TestResult& result : session.attempts) {
            if (isBad(result.status))
                bad[result.test.index()] = result.statusLine;
            else if (!bad.empty() && !session.repeats && result.status == Status::Passed)
                bad.erase(result.test.index());
        }
        for (const auto& [test, line] : bad)
            m_reasons.push_back(line);
        const uint32_t failures = failuresCountedBy(session);
        if (failures > 0 && bad.empty())
            m_unnamedFailures.emplace(lastLineOf(session), failures);
        if ((session.failed || failures > 0) && bad.empty())
            m_redSessions.push_back(lastLineOf(session));
        else if (session.info.finished && bad.empty() &&
                 (m_greenSessions.empty() || m_greenSessions.back().last < session.info.line))
            m_greenSessions.push_back({session.info.line, session.endLine});
    }

    static bool hasAnyIn(const std::vector<LineNumber>& lines, LineSpan span) {
        const auto first = std::ranges::lower_bound(lines, span.first);
        return first != lines.end() && span.holds(*first);
    }

    bool counts(const Step& step, LineNumber line) const {
        return step.lines.holds(line) && !isIn(m_steps.cleanups, line) && !isIn(m_greenSessions, line);
    }

    FailedStep evidenceOf(const Step& step) const {
        FailedStep failed{.ends = step.failedCommands};
        for (auto line = std::ranges::lower_bound(m_redSessions, step.lines.first);
             line != m_redSessions.end() && step.lines.holds(*line); ++line)
            failed.ends.push_back(*line);
        for (auto error = std::ranges::lower_bound(m_log.errors, step.lines.first, {}, lineOf);
             error != m_log.errors.end() && lineOf(*error) <= step.lines.last; ++error) {
            if (!counts(step, lineOf(*error)))
                continue;
            failed.errors.push_back(*error);
            if (error->weight == Weight::Summary && lineOf(*error) > step.lastPassedCommand)
                failed.ends.push_back(lineOf(*error));
        }
        for (const LoggedException& exception : m_log.exceptions) {
            if (counts(step, exception.incident.line))
                failed.exceptions.push_back(&exception);
        }
        if (step.end == StepEnd::Failed)
            failed.ends.push_back(endOf(step));
        std::ranges::sort(failed.ends);
        failed.lastSuccess = step.lastPassedCommand;
        const auto green = std::ranges::upper_bound(m_greenSessions, step.lines.last, {}, &LineSpan::last);
        if (green != m_greenSessions.begin())
            failed.lastSuccess = std::max(failed.lastSuccess, green[-1].last);
        return failed;
    }

    /// Of what the step itself ran: the CI system may say that it failed only after the clean-up.
    LineNumber endOf(const Step& step) const {
        const auto cleanup = std::ranges::lower_bound(m_steps.cleanups, step.lines.first, {}, &LineSpan::first);
        return cleanup != m_steps.cleanups.end() && step.lines.holds(cleanup->first)
                   ? cleanup->first
                   : std::min(step.lines.last, m_log.lineCount + 1);
    }

    /// For the last step, when no exit status says that it failed. If it did, the end of the log becomes its end.
    bool endsInAnError(const Step& step, FailedStep& failed) const {
        const LineNumber since = std::max({m_lastOfTests, step.lastPassedCommand, step.lines.first - 1});
        const LineNumber end = m_log.lineCount;
        if (since >= end || (!m_steps.passedJobs.empty() && !m_steps.awaitsVerdict) ||
            (step.lines.first > 1 && hasFailedBefore()))
            return false;
        const bool hasNothingElse = m_log.sessions.empty() && m_steps.statements.empty();
        std::span<const QuotedLine> last;
        if (!m_log.endings.empty() && m_log.endings.back().line > end)
            last = m_log.endings.back().lines;
        const auto isNearTheEnd = [&](LineNumber line) { // blank lines do not count
            return line + kFatalToEnd >= end ||
                   (!last.empty() && line >= last[last.size() - std::min<size_t>(last.size(), kFatalToEnd)].line);
        };
        const auto shows = [&](const LoggedError& error) {
            const LineNumber line = lineOf(error);
            const bool isCannotStart =
                error.incident.errorKind == ErrorKind::Command && hasNothingElse && line + kAtTheEnd >= end;
            const auto lastLine = line + static_cast<LineNumber>(std::ranges::count(error.incident.message, '\n'));
            return line > since && counts(step, line) &&
                   (isCannotStart || (error.weight != Weight::Possible && isNearTheEnd(lastLine)));
        };
        const auto isUncaught = [&](const LoggedException* exception) {
            return exception->incident.line > since && m_log.sessions.empty() && exception->lastLine + kAtTheEnd >= end;
        };
        const bool doesEndSo =
            (m_steps.exitsOnError && endsInTrouble(last)) || std::ranges::any_of(failed.errors, shows) ||
            std::ranges::any_of(failed.exceptions, isUncaught) ||
            std::ranges::any_of(errorsIn(m_rules, last.last(std::min(last.size(), kLastLines))), shows);
        failed.ends.push_back(end + 1);
        return doesEndSo;
    }

    bool hasFailedBefore() const {
        return std::ranges::any_of(m_steps.list, [](const Step& step) { return step.end == StepEnd::Failed; });
    }

    void addLastLines(const Step& step, FailedStep& failed) const {
        for (auto ending = std::ranges::lower_bound(m_log.endings, step.lines.first, {}, &Ending::line);
             ending != m_log.endings.end() && ending->line - 1 <= step.lines.last; ++ending) {
            for (const QuotedLine& line : ending->lines) {
                if (counts(step, line.line))
                    failed.lastLines.push_back(line);
            }
        }
    }

    const ParsedLog& m_log;
    const Steps& m_steps;
    const RuleList& m_rules;
    bool m_hasFindings;
    std::vector<LineNumber> m_reasons;                ///< of crashes, hangs and failures
    std::vector<LineNumber> m_redSessions;            ///< where those end that failed and name no test
    std::map<LineNumber, uint32_t> m_unnamedFailures; ///< how many those count, if any
    std::vector<LineSpan> m_greenSessions;
    LineNumber m_lastOfTests = 0;
};

} // namespace

std::vector<Incident> findErrors(const ParsedLog& log, const Steps& steps, const MergedReports& reports,
                                 const RuleList& rules) {
    return ErrorFinder(log, steps, reports, rules).find();
}

} // namespace flakescope
