#include "compare/Exposure.h"

#include "formats/IncidentTraits.h"

#include <algorithm>

namespace flakescope {
namespace {

bool ranToItsEnd(Status status) {
    return status == Status::Passed || status == Status::Failed;
}

bool hasTestResults(const AnalysedRun& run) {
    return run.counts.passed + run.counts.failed > 0;
}

} // namespace

ExposureIndex::ExposureIndex(const Snapshot& side, const Snapshot& earlier, const std::vector<TestName>& tests)
    : m_side(side), m_programs(side.collection().runs.size()) {
    std::vector<std::vector<Attempt>*> byTest(tests.empty() ? 0 : side.collection().names->size());
    for (const TestName test : tests)
        byTest[test.index()] = &m_attempts[test.index()];
    for (const RunId id : side.runs()) {
        const AnalysedRun& run = side.collection()[id];
        if (!run.isCounted())
            continue;
        m_programs[id.value()] = flakescope::programOf(run.command);
        m_ownPrograms.insert(m_programs[id.value()]);
        for (size_t i = 0; !tests.empty() && i < run.results.size(); ++i) {
            if (std::vector<Attempt>* const attempts = byTest[run.results[i].test.index()])
                attempts->push_back({id, run.results[i].status});
        }
    }
    std::set<Outcome> outcomes;
    for (const RunId id : earlier.runsWhere([](const AnalysedRun& run) { return run.isCounted(); })) {
        m_earlierPrograms.insert(flakescope::programOf(earlier.collection()[id].command));
        outcomes.insert(earlier.collection()[id].outcome);
    }
    m_passesAreCounted = earlier.summary().tests.passed > 0;
    m_silenceIsAPass = outcomes.contains(Outcome::Unknown) || !outcomes.contains(Outcome::Passed);
}

std::optional<Shortfall> ExposureIndex::shortfallOfRun(const AnalysedRun& run, bool needsSession) const {
    switch (run.outcome) {
    case Outcome::Crashed:
        return Shortfall::Crashed;
    case Outcome::TimedOut:
        return Shortfall::TimedOut;
    case Outcome::Incomplete:
        return Shortfall::Incomplete;
    case Outcome::Failed:
        if (!hasTestResults(run))
            return Shortfall::FailedEarly;
        return std::ranges::all_of(run.sessions, &SessionInfo::finished) ? std::nullopt
                                                                         : std::optional(Shortfall::Incomplete);
    case Outcome::Unknown:
        if (!m_silenceIsAPass)
            return Shortfall::NoResult;
        break;
    case Outcome::Passed:
        break;
    }
    const bool lacksTests = run.sessions.empty() || (m_passesAreCounted && !hasTestResults(run));
    return needsSession && lacksTests ? std::optional(Shortfall::NoResult) : std::nullopt;
}

std::optional<Shortfall> ExposureIndex::shortfallInTests(const AnalysedRun& run, std::optional<Status> furthest) const {
    const std::optional<Shortfall> ofRun = shortfallOfRun(run, true);
    if (!furthest && hidesPasses(run)) // it may have passed without being named
        return ofRun;
    switch (furthest.value_or(Status::Skipped)) {
    case Status::Passed:
    case Status::Failed:
        return std::nullopt;
    case Status::Error:
        return Shortfall::TestErrored;
    case Status::TimedOut:
        return Shortfall::TimedOut;
    case Status::Crashed:
        return Shortfall::Crashed;
    case Status::Unfinished:
    case Status::Skipped:
    case Status::Expected:
        break;
    }
    return ofRun.value_or(Shortfall::TestNotRun);
}

Exposure ExposureIndex::exposureTo(const BugScope& scope, const std::vector<RunLine>& hits) const {
    const Collection& all = m_side.collection();
    std::vector<std::optional<Status>> furthest(all.runs.size());
    for (const TestName test : scope.tests) {
        for (const auto& [run, status] : m_attempts.at(test.index())) {
            if (std::optional<Status>& known = furthest[run.value()]; !known || !ranToItsEnd(*known))
                known = status;
        }
    }
    std::vector<bool> isHit(all.runs.size());
    for (const RunLine& hit : hits)
        isHit[hit.run.value()] = true;
    // A program that is new can be the bug's own under another name only if that is run no more.
    const bool mayBeRenamed =
        std::ranges::none_of(scope.programs, [&](std::string_view name) { return m_ownPrograms.contains(name); });

    Exposure exposure;
    for (const RunId id : m_side.runs()) {
        if (!all[id].isCounted() || isHit[id.value()])
            continue;
        std::optional<Shortfall> shortfall = scope.isOnlyInTests ? shortfallInTests(all[id], furthest[id.value()])
                                                                 : shortfallOfRun(all[id], scope.isOnlyInSessions);
        const std::string_view program = programOf(id);
        if (!shortfall && !scope.isOnlyInTests && !program.empty() && !scope.programs.contains(program) &&
            !scope.programs.contains({})) {
            if (mayBeRenamed && !m_earlierPrograms.contains(program))
                exposure.newProgram = program;
            else
                shortfall = Shortfall::OtherProgram;
        }
        ++(shortfall ? exposure.shortfalls[*shortfall] : exposure.clean);
    }
    return exposure;
}

} // namespace flakescope
