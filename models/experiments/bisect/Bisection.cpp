#include "experiments/bisect/Bisection.h"

#include "experiments/Git.h"
#include "experiments/bisect/BisectReport.h"
#include "text/Strings.h"
#include "trials/TrialError.h"
#include "trials/TrialFolder.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <numeric>
#include <utility>

namespace flakescope {
namespace {

/// The exit status by which a script tells `git bisect run` that a commit cannot be tested.
constexpr int kCannotTest = 125;
/// What a trial takes beside its command: to start it, and to read its log.
constexpr Duration kOverhead{5};
constexpr unsigned kMostLostBuilds = 5;

} // namespace

Bisection::Bisection(BisectPlan plan, CommitRange range, const Bugs& bugs, const Rules& rules)
    : m_plan(std::move(plan)), m_range(std::move(range)), m_checkout(m_range.repository, stateFolder(m_plan.folder)),
      m_sightings(bugs, rules, m_range.graph.bad()), m_bugs(bugs) {
    for (size_t commit = 0; commit < m_range.commits.size(); ++commit)
        m_positions.emplace(m_range.commits[commit].hash, commit);
}

std::filesystem::path Bisection::skippedFile() const {
    return stateFolder(m_plan.folder) / "skipped.txt";
}

void Bisection::readSkipped() {
    std::ifstream file(skippedFile());
    for (std::string line; std::getline(file, line);) {
        const auto found = m_positions.find(std::string(before(line, " ")));
        if (found != m_positions.end() && found->second != CommitGraph::kGood && found->second != m_range.graph.bad())
            m_skipped.insert(found->second);
    }
}

void Bisection::skip(size_t commit, const std::string& reason) {
    const std::string& hash = m_range.commits[commit].hash;
    if (commit == CommitGraph::kGood || commit == m_range.graph.bad())
        throw TrialError(fmt::format("the {} commit, {}, cannot be tested: {}",
                                     commit == CommitGraph::kGood ? "good" : "bad", shortHash(hash), reason));
    m_search.reset();
    if (m_skipped.insert(commit).second &&
        !(std::ofstream(skippedFile(), std::ios::app) << hash << ' ' << replaceAll(reason, "\n", " ") << '\n'
                                                      << std::flush))
        throw TrialError::fromSystem(skippedFile().string() + " cannot be written");
}

const CulpritSearch& Bisection::search() const {
    if (!m_search) {
        Sightings::Summary summary = m_sightings.summary(m_plan.group);
        summary.evidence.skipped.insert(m_skipped.begin(), m_skipped.end());
        m_bugsOfGroups = std::move(summary.bugs);
        m_search.emplace(m_range.graph, std::move(summary.evidence));
    }
    return *m_search;
}

/// Without the first, which clones and builds everything, once there are others.
Duration Bisection::timeOfMove() const {
    if (m_moves.size() < 2)
        return m_moves.empty() ? Duration() : m_moves[0];
    return std::accumulate(m_moves.begin() + 1, m_moves.end(), Duration()) / (std::ssize(m_moves) - 1);
}

double Bisection::costOfMoving() const {
    const Duration trial = m_timeOfTrials / std::max(m_trials, 1U) + kOverhead;
    // While it builds, all jobs stand still, and so do those that wait for the last trial of a commit.
    return static_cast<double>(timeOfMove().count()) / static_cast<double>(trial.count()) * m_plan.jobs +
           (m_plan.jobs - 1) / 2.0;
}

TrialSpec Bisection::specAt(size_t commit) const {
    TrialSpec spec = m_plan.trial;
    spec.facets = {{std::string(kCommitFacet), m_range.commits[commit].hash}};
    spec.directory = m_checkout.directory();
    return spec;
}

std::optional<NextTrial> Bisection::next() {
    if (std::error_code error; !std::exchange(m_hasBegun, true) && m_trials == 0)
        std::filesystem::remove(skippedFile(), error); // it is of an experiment whose logs were deleted
    while (!m_building) {
        const std::optional<size_t> commit = search().next({m_built, costOfMoving()});
        if (commit && commit == m_built) {
            ++m_running;
            return NextTrial{specAt(*commit), {}};
        }
        if (!commit || m_running > 0)
            break;
        if (std::optional<NextTrial> build = moveTo(*commit))
            return build;
    }
    return std::nullopt;
}

std::optional<NextTrial> Bisection::moveTo(size_t commit) {
    const std::string& hash = m_range.commits[commit].hash;
    m_built.reset();
    const auto start = std::chrono::steady_clock::now();
    const std::optional<std::string> complaint = m_checkout.switchTo(hash);
    m_moves.push_back(std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start));
    if (complaint) {
        skip(commit, *complaint);
        return std::nullopt;
    }
    m_building = commit;
    if (m_plan.build.empty()) {
        arrive();
        return std::nullopt;
    }
    const TrialSpec trial = specAt(commit);
    return NextTrial{{.command = {"sh", "-c", m_plan.build}, .facets = trial.facets, .directory = trial.directory},
                     "builds/" + hash + ".log"};
}

void Bisection::prepared(const std::string& preparation, const TrialEnding& ending) {
    m_moves.back() += ending.duration;
    m_lostBuilds = ending.kind == TrialEnding::Kind::Interrupted ? m_lostBuilds + 1 : 0;
    if (ending.kind == TrialEnding::Kind::Exited && ending.number == 0) {
        arrive();
        return;
    }
    const size_t commit = *std::exchange(m_building, std::nullopt);
    if (m_lostBuilds == 0)
        skip(commit, "its build failed; see " + (stateFolder(m_plan.folder) / preparation).string());
    else if (m_lostBuilds >= kMostLostBuilds)
        throw TrialError(fmt::format("the last {} builds were all interrupted", m_lostBuilds));
}

void Bisection::arrive() {
    const size_t commit = *std::exchange(m_building, std::nullopt);
    const std::string& program = m_plan.trial.command.front();
    if (std::error_code error;
        contains(program, "/") && !std::filesystem::exists(m_checkout.directory() / program, error))
        skip(commit, program + " is not in its checkout. " +
                         (m_plan.build.empty() ? "If it must be built, say how with --build. " : "") +
                         "What is neither committed nor built needs an absolute path");
    else
        m_built = commit;
}

void Bisection::learn(const TrialResult& result) {
    if (m_hasBegun)
        --m_running;
    if (result.isLost)
        return;
    if (m_trials++ == 0 && !m_hasBegun)
        readSkipped();
    m_timeOfTrials += result.ending.duration;
    m_search.reset();
    const auto found = m_positions.find(result.facet(kCommitFacet));
    if (found == m_positions.end())
        throw TrialError(result.log + " names no commit of this bisection");
    const size_t commit = found->second;
    if (result.ending.kind != TrialEnding::Kind::Exited || result.ending.number != kCannotTest)
        m_sightings.add(commit, result);
    else if (m_hasBegun || (commit != CommitGraph::kGood && commit != m_range.graph.bad())) // an end is tried anew
        skip(commit, fmt::format("the command exited with {}; see {}", kCannotTest, result.log));
}

std::optional<BugId> Bisection::bug() const {
    const std::optional<size_t> group = search().group();
    return group ? std::optional(m_bugsOfGroups[*group]) : std::nullopt;
}

Progress Bisection::progress() const {
    Progress progress = progressOf(search(), m_range);
    if (m_building)
        progress.stage = "building " + shortHash(m_range.commits[*m_building].hash);
    const CulpritSearch::Work left = search().workLeft();
    progress.runsLeft = left.trials;
    progress.otherTimeLeft = timeOfMove() * std::llround(left.builds);
    return progress;
}

Document Bisection::document() const {
    const CulpritSearch& result = search();
    std::vector<std::string> others;
    for (const size_t group : result.otherRises())
        others.push_back(m_bugs.idOf(m_bugsOfGroups[group]));
    std::erase(others, "");
    return documentOf(result, m_range, {m_plan.group, others, skippedFile(), m_plan.trial.takesStacks});
}

void Bisection::addTo(JsonPage& json) const {
    addBisection(json, search(), m_range);
}

} // namespace flakescope
