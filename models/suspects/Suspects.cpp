#include "suspects/Suspects.h"

#include "run/Parallel.h"
#include "suspects/Candidates.h"
#include "suspects/Choice.h"
#include "suspects/LineCandidates.h"
#include "text/Strings.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace flakescope {
namespace {

constexpr double kAlpha = 0.05;

/// A group that has enough hits to be tested, and some controls.
struct TestedGroup {
    size_t index; ///< in Snapshot::groups()
    ComparedRuns compared;
    double alpha = 0;          ///< for each kind of candidate
    bool searchesLogs = false; ///< for lines and earlier tests
};

size_t sizeOf(const AnalysedRun& run, LineNumber until) {
    const LineNumber last = std::min({until, run.lastLine, run.artifacts[0]->lineCount});
    // A report can hold all its tests in one line.
    return std::max<size_t>(last - std::min(last, run.firstLine), run.isReport() ? run.mainResults().size() : 0);
}

/// Each group goes through all the lines and tests before its hits, so with thousands of flaky tests the work would
/// grow with the square of their number. The groups, crashes and then the commonest first, share an allowance that
/// grows only with the size of the logs. Returns the indexes of those that it did not cover.
std::vector<size_t> chooseWhichSearchLogs(const CountedRuns& counted, std::vector<TestedGroup>& groups) {
    constexpr size_t kLinesInAnyCase = 5'000'000;
    constexpr size_t kPassesOverAllLogs = 32;
    size_t allowance = kLinesInAnyCase;
    for (uint32_t position = 0; position < counted.size(); ++position)
        allowance += kPassesOverAllLogs * sizeOf(counted[position], kLastLine);
    std::vector<size_t> uncovered;
    for (TestedGroup& group : groups) {
        if (!Screen(group.compared, group.alpha, 1).canAnyPass())
            continue;
        size_t lines = 0;
        for (const LineRange& hit : group.compared.hits)
            lines += sizeOf(counted[hit.position], hit.until);
        group.searchesLogs = lines <= allowance;
        if (group.searchesLogs)
            allowance -= lines;
        else
            uncovered.push_back(group.index);
    }
    return uncovered;
}

std::vector<TestedGroup> testedGroups(const Snapshot& snapshot, CountedRuns& counted, const std::stop_token& stop) {
    std::vector<TestedGroup> groups;
    for (size_t i = 0; i < snapshot.groups().size() && !stop.stop_requested(); ++i) {
        const GroupTally& tally = snapshot.groups()[i];
        ComparedRuns compared = tally.runs.size() >= kFewestHits ? counted.comparedRunsOf(tally) : ComparedRuns();
        if (compared.controls > 0)
            groups.push_back({i, std::move(compared)});
    }
    return groups;
}

} // namespace

Suspects findSuspects(const Snapshot& snapshot, unsigned jobs, const std::stop_token& stop) {
    Suspects result(snapshot.groups().size(), {.hasTooFewRuns = true});
    if (std::ranges::none_of(snapshot.groups(),
                             [](const GroupTally& tally) { return tally.runs.size() >= kFewestHits; }))
        return result;

    const Collection& collection = snapshot.collection();
    CountedRuns counted(collection.runs, snapshot.runs());
    std::vector<TestedGroup> groups = testedGroups(snapshot, counted, stop);

    // The 5% is shared evenly among the groups, and within a group among the kinds that it can have.
    const FacetCandidates facetValues(counted);
    const bool hasOrder = collection.hasTimes || collection.isSplit || collection.facetNamed(facets::kNumber);
    const auto hasTests = [&](const TestedGroup& group) { return group.compared.isOrdered && counted.testCount() > 1; };
    for (TestedGroup& group : groups) {
        const int kinds = 1 + (facetValues.isEmpty() ? 0 : 1) + (hasOrder ? 1 : 0) + (hasTests(group) ? 1 : 0);
        group.alpha = kAlpha / static_cast<double>(groups.size()) / kinds;
    }
    const std::vector<size_t> uncovered = chooseWhichSearchLogs(counted, groups);

    LineIndex index(collection, counted, jobs, stop);
    std::vector<LineSearch> searches;
    std::vector<size_t> searchOf(groups.size());
    for (size_t i = 0; i < groups.size(); ++i) {
        searchOf[i] = searches.size();
        if (groups[i].searchesLogs)
            searches.push_back({groups[i].compared, groups[i].alpha});
    }
    searchLines(index, searches, jobs, stop);

    const auto judge = [&](size_t i) {
        const auto& [groupIndex, compared, alpha, searchesLogs] = groups[i];
        LineSearch* const lines = searchesLogs ? &searches[searchOf[i]] : nullptr;
        std::vector<Candidate> candidates = lines ? std::move(lines->passed) : std::vector<Candidate>();
        std::ranges::move(facetValues.significant(compared, alpha), std::back_inserter(candidates));
        if (searchesLogs && hasTests(groups[i]))
            std::ranges::move(significantTests(counted, compared, alpha), std::back_inserter(candidates));
        if (hasOrder)
            std::ranges::move(significantOnset(counted, compared, alpha), std::back_inserter(candidates));
        GroupSuspects& found = result[groupIndex];
        found = chooseSuspects(counted, compared, candidates, !collection.hasTimes);
        found.hasTooFewRuns =
            std::pow(0.5, static_cast<double>(std::min<size_t>(compared.hits.size(), compared.controls))) > alpha;
        if (lines)
            std::ranges::move(lines->caveats, std::back_inserter(found.caveats));
    };
    inParallel(groups.size(), jobs, [&](WorkQueue& queue) {
        for (std::optional<size_t> next = queue.next(); next && !stop.stop_requested(); next = queue.next())
            judge(*next);
    });
    for (const size_t groupIndex : uncovered)
        result[groupIndex].caveats.push_back("There are too many groups: for " + withCommas(uncovered.size()) +
                                             " of them, lines and earlier tests were not searched.");
    return result;
}

std::vector<std::string> caveatsOf(const Suspects& suspects) {
    std::set<std::string> distinct;
    for (const GroupSuspects& group : suspects)
        distinct.insert(group.caveats.begin(), group.caveats.end());
    return {distinct.begin(), distinct.end()};
}

} // namespace flakescope
