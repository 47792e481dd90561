#include "suspects/Suspects.h"

#include "suspects/Candidates.h"
#include "suspects/LineCandidates.h"

#include <algorithm>
#include <cmath>

namespace flakescope {

Suspects findSuspects(const Snapshot& snapshot, unsigned jobs, const std::stop_token& stop) {
    constexpr double kAlpha = 0.05;
    const std::vector<GroupTally>& groups = snapshot.groups();
    Suspects result(groups.size(), {.hasTooFewRuns = true});
    if (std::ranges::none_of(groups, [](const GroupTally& tally) { return tally.runs.size() >= kFewestHits; }))
        return result;

    const Collection& collection = snapshot.collection();
    CountedRuns trials(collection.runs, snapshot.runs());
    std::vector<size_t> positions;
    std::vector<Cohort> cohorts;
    for (size_t i = 0; i < groups.size() && !stop.stop_requested(); ++i) {
        Cohort cohort = groups[i].runs.size() >= kFewestHits ? trials.cohortOf(groups[i]) : Cohort();
        if (cohort.controls > 0) {
            positions.push_back(i);
            cohorts.push_back(std::move(cohort));
        }
    }

    // The 5% is shared evenly among the groups, and within a group among the kinds that it can have.
    const FacetCandidates facets(trials);
    const bool hasOrder = collection.hasTimes || collection.isSplit || collection.facetNamed("number");
    const auto hasTests = [&](const Cohort& cohort) { return cohort.isOrdered && trials.testCount() > 1; };
    std::vector<double> alphas;
    for (const Cohort& cohort : cohorts) {
        const int kinds = 1 + (facets.isEmpty() ? 0 : 1) + (hasOrder ? 1 : 0) + (hasTests(cohort) ? 1 : 0);
        alphas.push_back(kAlpha / static_cast<double>(cohorts.size()) / kinds);
    }

    LineIndex lines(collection, trials, jobs, stop);
    std::vector<std::vector<Candidate>> candidates = passingLines(lines, cohorts, alphas, stop);
    for (size_t i = 0; i < cohorts.size() && !stop.stop_requested(); ++i) {
        const Cohort& cohort = cohorts[i];
        const auto add = [&](std::vector<Candidate> more) {
            std::ranges::move(more, std::back_inserter(candidates[i]));
        };
        add(facets.passing(cohort, alphas[i]));
        if (hasTests(cohort))
            add(passingTests(trials, cohort, alphas[i]));
        if (hasOrder)
            add(passingOnset(trials, cohort, alphas[i]));
        const auto fewer = static_cast<double>(std::min<size_t>(cohort.hits.size(), cohort.controls));
        result[positions[i]] = {chooseSuspects(trials, cohort, std::move(candidates[i]), !collection.hasTimes),
                                std::pow(0.5, fewer) > alphas[i]};
    }
    return result;
}

} // namespace flakescope
