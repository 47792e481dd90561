#include "assemble/RunBuilder.h"

#include "assemble/Attempts.h"
#include "assemble/Failures.h"
#include "assemble/Survival.h"
#include "formats/Blame.h"
#include "text/Strings.h"

#include <algorithm>
#include <unordered_set>

namespace flakescope {
namespace {

/// A run, and what decides its outcome.
struct Part {
    Run run;
    std::array<LineNumber, kOutcomes.size()> evidence{}; ///< by outcome: the first line that speaks for it
    LineNumber lastOpenSession = 0;
    std::map<std::string, Trust> trust;

    void saw(Outcome outcome, LineNumber line) {
        LineNumber& first = evidence[static_cast<size_t>(outcome)];
        if (first == 0)
            first = std::max<LineNumber>(line, 1);
    }
};

class RunBuilder {
public:
    RunBuilder(Record& record, NameCache& names, Budget& budget) : m_record(record), m_names(names), m_budget(budget) {}

    std::vector<Run> build(bool splitSessions) {
        makeParts(splitSessions);
        settleSurvival(m_record);
        for (Death& death : m_record.deaths)
            addDeath(death, Status::Crashed);
        for (Death& timeout : m_record.timeouts)
            addDeath(timeout, Status::TimedOut);
        for (Finding& finding : m_record.findings) {
            settleBlame(finding.report, m_names);
            partAt(finding.report.incident.line).run.incidents.push_back(std::move(finding.report.incident));
        }
        for (Session& session : m_record.sessions)
            addSession(session);
        if (std::optional<Incident> uncaught = takeUncaughtException(m_record)) {
            m_parts[0].saw(Outcome::Failed, uncaught->line);
            m_parts[0].run.incidents.push_back(std::move(*uncaught));
        }
        for (const LogVerdict& verdict : m_record.verdicts)
            addVerdict(verdict);
        addFacets();

        std::vector<Run> runs;
        runs.reserve(m_parts.size());
        for (Part& part : m_parts)
            runs.push_back(finish(part));
        return runs;
    }

private:
    void makeParts(bool splitSessions) {
        m_parts.emplace_back();
        bool isFirst = true;
        for (const Session& session : m_record.sessions) {
            if (!splitSessions || session.isInner || std::exchange(isFirst, false))
                continue;
            const LineNumber first = session.commandLine != 0 ? session.commandLine : session.info.line;
            if (first <= m_parts.back().run.firstLine)
                continue;
            m_parts.back().run.lastLine = first - 1;
            m_parts.emplace_back().run.firstLine = first;
        }
    }

    Part& partAt(LineNumber line) {
        const auto next =
            std::ranges::upper_bound(m_parts, line, {}, [](const Part& part) { return part.run.firstLine; });
        return next == m_parts.begin() ? *next : *(next - 1);
    }

    void addDeath(Death& death, Status status) {
        settleBlame(death, m_names);
        Incident& incident = death.incident;
        Part& part = partAt(incident.line);
        part.saw(status == Status::Crashed ? Outcome::Crashed : Outcome::TimedOut, incident.line);
        if (death.row) {
            TestResult& result = death.session->results()[*death.row];
            // A runner that survives its timeout gives a better account of it.
            if (status == Status::TimedOut &&
                (result.status == Status::Crashed || death.session->explanations().contains(*death.row))) {
                result.status = std::max(result.status, status);
                return;
            }
            result.status = status;
            result.statusLine = std::max(result.statusLine, incident.line);
            m_struck.emplace(&result);
        } else if (incident.test) {
            part.run.results.push_back({incident.test, incident.line, incident.line, TestResult::kUntimed, status});
        }
        if (status == Status::TimedOut)
            incident.cause = incident.condition = "Timeout";
        std::ranges::stable_partition(incident.stacks, [](const Stack& stack) {
            return stack.role == StackRole::Faulting && !stack.frames.empty() &&
                   stack.frames[0].language == Language::Native;
        });
        part.run.incidents.push_back(std::move(incident));
    }

    void addSession(Session& session) {
        Part& part = partAt(session.info.line);
        Run& run = part.run;
        std::vector<TestResult>& results = session.results();
        const LastAttempts lastAttempts(session);
        Counts named;
        for (size_t row = 0; row < results.size(); ++row) {
            const TestResult& result = results[row];
            const bool isLast = !session.superseded && lastAttempts.includes(result.test, row);
            if (isLast)
                named.add(result.status);
            if (!isBad(result.status) || m_struck.contains(&result))
                continue;
            if (isLast)
                part.saw(result.status == Status::TimedOut ? Outcome::TimedOut : Outcome::Failed, result.statusLine);
            if (session.explanations().contains(static_cast<Session::Row>(row)) || m_budget.allows(Limit::Failures)) {
                run.incidents.push_back(takeFailure(session, static_cast<Session::Row>(row), m_record.exceptions));
                run.incidents.back().retried = !isLast;
            }
        }
        if (!session.superseded)
            addTotals(session, named, part);
        if (run.command.empty() && !session.isInner) // that would start only one of the outer tests
            run.command = session.command;
        run.sessions.push_back(session.info);
        if (run.results.empty())
            run.results = std::move(results);
        else
            run.results.insert(run.results.end(), results.begin(), results.end());
    }

    static void addTotals(const Session& session, const Counts& named, Part& part) {
        const Counts counts = countsOf(session, named);
        part.run.counts += counts;
        const LineNumber line = session.endLine != 0 ? session.endLine : session.info.line;
        if (session.failed || counts.failed + counts.error > 0)
            part.saw(Outcome::Failed, line);
        if (!session.info.finished && !session.isInner)
            part.lastOpenSession = std::max({line, session.results().empty() ? 0 : session.results().back().line});
        else if (counts.passed + counts.skipped > 0 || !session.results().empty() || session.wrapsOthers ||
                 !session.info.namesPasses)
            part.saw(Outcome::Passed, line);
    }

    void addVerdict(const LogVerdict& verdict) {
        Part& part = partAt(verdict.line);
        // What a test prints about its own children is no verdict on the run.
        const std::deque<Session>& sessions = m_record.sessions;
        const auto next = std::ranges::upper_bound(sessions, verdict.line, {},
                                                   [](const Session& session) { return session.info.line; });
        if (next != sessions.begin() && (next - 1)->info.finished && (next - 1)->endLine > verdict.line)
            return;
        if (verdict.outcome == Outcome::Failed && part.evidence[static_cast<size_t>(Outcome::Incomplete)] != 0)
            return; // the exit status of a run that was stopped
        if (verdict.outcome == Outcome::Passed &&
            verdict.line > std::max(part.lastOpenSession, part.run.results.empty() ? 0 : part.run.results.back().line))
            part.lastOpenSession = 0;
        part.saw(verdict.outcome, verdict.line);
    }

    void addFacets() {
        for (FacetValue& facet : m_record.facets) {
            Part& part = partAt(facet.line);
            const auto [known, isNew] = part.trust.emplace(facet.name, facet.trust);
            if (isNew || facet.trust > known->second ||
                (facet.trust == known->second && facet.trust >= Trust::Installed)) {
                known->second = facet.trust;
                part.run.loggedFacets[facet.name] = std::move(facet.value);
            }
        }
        for (size_t i = 1; i < m_parts.size(); ++i) { // the machine is described once, at the top
            for (const auto& facet : m_parts[0].run.loggedFacets) {
                if (facet.first != "seed")
                    m_parts[i].run.loggedFacets.insert(facet);
            }
        }
    }

    Run finish(Part& part) {
        Run& run = part.run;
        const bool isLast = &part == &m_parts.back();
        const bool lacksExitStatus = m_record.awaitsVerdict && isLast;
        if (part.lastOpenSession != 0 || lacksExitStatus)
            part.saw(Outcome::Incomplete, isLast ? m_record.lineCount : part.lastOpenSession);
        const auto* const first = std::ranges::find_if(part.evidence, [](LineNumber line) { return line != 0; });
        if (first != part.evidence.end()) {
            run.outcome = kOutcomes[static_cast<size_t>(first - part.evidence.begin())];
            run.outcomeAt.line = *first;
        }
        if (lacksExitStatus && run.outcome != Outcome::Crashed) { // it might yet have crashed
            run.outcome = Outcome::Incomplete;
            run.outcomeAt.line = m_record.lineCount;
            run.isCutShort = true;
        }
        if (!std::ranges::is_sorted(run.results, {}, &TestResult::line))
            std::ranges::stable_sort(run.results, {}, &TestResult::line);
        run.results.shrink_to_fit();
        std::ranges::stable_sort(run.incidents, {}, &Incident::line);
        if (!m_record.command.empty())
            run.command = m_record.command;
        for (Incident& incident : run.incidents) {
            std::erase_if(incident.stacks, [](const Stack& stack) { return stack.frames.empty(); });
            if (incident.command.empty())
                incident.command = run.command;
            for (std::string* text : {&incident.message, &incident.cause, &incident.condition, &incident.command})
                *text = toUtf8(*text);
        }
        if (!run.incidents.empty())
            findRetried(run);
        run.names = m_names.pool();
        run.formats = m_record.formats;
        if (m_parts.size() == 1) {
            run.loggedStart = m_record.started;
            run.duration = m_record.duration;
        }
        return std::move(run);
    }

    Record& m_record;
    NameCache& m_names;
    Budget& m_budget;
    std::vector<Part> m_parts;
    std::unordered_set<const TestResult*> m_struck; ///< attempts that a crash or a timeout accounts for
};

} // namespace

std::vector<Run> buildRuns(Record& record, NameCache& names, Budget& budget, bool splitSessions) {
    return RunBuilder(record, names, budget).build(splitSessions);
}

} // namespace flakescope
