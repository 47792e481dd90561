#include "experiments/amplify/Amplification.h"

#include "experiments/amplify/Wrappers.h"
#include "formats/commands/Variations.h"
#include "run/RepeatLog.h"
#include "text/Strings.h"
#include "trials/TrialError.h"
#include "trials/TrialFolder.h"

#include <fmt/core.h>

#include <fstream>

namespace flakescope {
namespace {

constexpr std::string_view kRoundFacet = "round";
constexpr std::string_view kStageFacet = "stage";
constexpr std::string_view kDrawnSeedFacet = "drawn-seed";
constexpr std::string_view kConfirmingStage = "confirm";
/// What a trial takes beside its command: to start it, and to read its log.
constexpr Duration kTimeAroundTrial{2};

std::string probeLogOf(Condition condition) {
    return fmt::format("probes/{}.log", nameOf(condition));
}

/// Nothing unless the log is of a probe that failed.
std::optional<std::string> refusalIn(const std::string& log) {
    const TrialEnding ending = endingOf(log);
    if (ending.kind == TrialEnding::Kind::Interrupted ||
        (ending.kind == TrialEnding::Kind::Exited && ending.number == 0))
        return std::nullopt;
    std::ifstream file(log);
    for (std::string line; std::getline(file, line);) {
        if (!line.starts_with(repeatlog::kMark))
            return shortened(line, 200);
    }
    return "see " + log;
}

ConditionTrial conditionTrialOf(const TrialResult& result) {
    if (!toNumber(result.facet(kRoundFacet)) || result.facet(kConditionsFacet).empty())
        throw TrialError(result.log + " is no trial of this experiment");
    ConditionTrial trial{toCount(result.facet(kRoundFacet)), result.facet(kStageFacet) == kConfirmingStage, {}, {}};
    try {
        trial.conditions = Conditions::parse(result.facet(kConditionsFacet));
    } catch (const TrialError& error) {
        throw TrialError(result.log + ": " + error.what());
    }
    if (const uint32_t seed = toCount(result.facet(kDrawnSeedFacet)); seed > 0 && trial.conditions.drawsSeeds())
        trial.drawnSeed = seed;
    return trial;
}

TrialSpec specOfTrial(const ConditionTrial& trial, TrialSpec spec) {
    spec.facets.emplace_back(kRoundFacet, std::to_string(trial.round));
    spec.facets.emplace_back(kStageFacet, trial.isConfirming ? kConfirmingStage : "search");
    if (trial.drawnSeed)
        spec.facets.emplace_back(kDrawnSeedFacet, std::to_string(*trial.drawnSeed));
    return specUnder(trial.conditions, std::move(spec), trial.drawnSeed);
}

} // namespace

Amplification::Amplification(AmplifyPlan plan, const Bugs& bugs)
    : m_plan(std::move(plan)), m_bugs(bugs), m_search(m_plan.maxRuns, !m_plan.group.empty()) {}

std::vector<SkippedCondition> Amplification::skipped() const {
    std::vector<SkippedCondition> all;
    for (const Condition condition : kConditions) {
        if (const std::optional<std::string> refusal = refusalIn(stateFolder(m_plan.folder) / probeLogOf(condition)))
            all.push_back({condition, "the machine refuses it", *refusal});
        else if (condition == Condition::Shuffle && !canShuffleTests(m_plan.trial.command, m_runners))
            all.push_back({condition, "no way is known to shuffle this command's tests", {}});
    }
    return all;
}

ConditionSearch& Amplification::search() const {
    if (m_search.isInFirstRound()) {
        std::vector<Condition> offered(kConditions.begin(), kConditions.end());
        for (const SkippedCondition& one : skipped())
            std::erase(offered, one.condition);
        m_search.offer(std::move(offered));
    }
    if (const std::optional<BugId> given = m_plan.group.empty() ? std::nullopt : m_bugs.withId(m_plan.group))
        m_search.follow(*given);
    m_search.advance();
    return m_search;
}

std::optional<NextTrial> Amplification::next() {
    m_hasBegun = true;
    // The probes run where the trials will. Their logs stay, so an experiment that goes on has the same field.
    if (!m_hasTrials && m_probesEnded < kConditions.size()) {
        if (m_probesStarted == kConditions.size())
            return std::nullopt;
        const Condition condition = kConditions.at(m_probesStarted++);
        return NextTrial{{.command = probeOf(condition)}, probeLogOf(condition)};
    }
    const std::optional<ConditionTrial> trial = search().next([this](const Conditions& conditions) {
        return !m_plan.sharesMachine || m_running == 0 || conditions.has(Condition::Load) == m_runsLoad;
    });
    if (!trial)
        return std::nullopt;
    ++m_running;
    m_runsLoad = trial->conditions.has(Condition::Load);
    return NextTrial{specOfTrial(*trial, m_plan.trial), {}};
}

void Amplification::prepared(const std::string& /*preparation*/, const TrialEnding& /*ending*/) {
    ++m_probesEnded;
}

void Amplification::learn(const TrialResult& result) {
    if (m_hasBegun)
        --m_running;
    if (!result.isLost) {
        const ConditionTrial trial = conditionTrialOf(result);
        m_hasTrials = true;
        for (const SessionInfo& session : result.run.sessions) {
            if (trial.round == 0 && std::ranges::count(m_runners, session.runner) == 0)
                m_runners.emplace_back(session.runner);
        }
        m_search.learn(trial, result.bugs,
                       std::chrono::duration<double>(result.ending.duration + kTimeAroundTrial).count());
    } else if (m_hasBegun && result.run.loggedFacets.contains(kRoundFacet)) {
        m_search.forget(conditionTrialOf(result));
    }
    // A trial that was lost before it began may have no header to say which one it was.
    if (m_running == 0)
        m_search.forgetAll();
}

AmplifyNotes Amplification::notes() const {
    return {m_plan.trial.command, m_plan.repeatOptions, m_plan.group, skipped(), m_plan.trial.takesStacks};
}

Progress Amplification::progress() const {
    return progressOf(search());
}

Document Amplification::document() const {
    return documentOf(search(), m_bugs, notes());
}

void Amplification::addTo(JsonPage& json) const {
    addAmplification(json, search(), m_bugs, notes());
}

} // namespace flakescope
