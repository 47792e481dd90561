#include "suspects/Candidates.h"

#include "stats/Statistics.h"

#include <algorithm>
#include <cmath>

namespace flakescope {
namespace {

/// What a person would look at first, where several facets mark the same runs.
int preference(std::string_view name) {
    return name == "seed" ? 2 : name.starts_with("variant") ? 0 : 1;
}

/// The stratum of each window has a bit for each suspect that holds in it.
double pGiven(const std::vector<Window>& windows, size_t hits, const std::vector<uint32_t>& strata,
              const Candidate& candidate) {
    std::map<uint32_t, std::pair<Rate, Rate>> tables;
    for (size_t i = 0; i < windows.size(); ++i) {
        auto& [with, without] = tables[strata[i]];
        (candidate.find(windows[i]) != 0 ? with : without).add(i < hits);
    }
    std::vector<std::pair<Rate, Rate>> list;
    list.reserve(tables.size());
    for (const auto& [stratum, table] : tables)
        list.push_back(table);
    return stratifiedP(list);
}

Suspect suspectOf(const CountedRuns& trials, const std::vector<Window>& windows, size_t hits,
                  const Candidate& candidate) {
    Suspect suspect{.kind = candidate.kind, .value = candidate.value, .p = candidate.p};
    for (size_t i = 0; i < windows.size(); ++i) {
        const LineNumber line = candidate.find(windows[i]);
        (line != 0 ? suspect.with : suspect.without).add(i < hits);
        (line != 0 ? suspect.runsWith : suspect.runsWithout)
            .push_back({trials.idOf(windows[i].trial), {.line = line == kLastLine ? 0 : line}});
    }
    return suspect;
}

} // namespace

FacetCandidates::FacetCandidates(const CountedRuns& trials) : m_trials(trials) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<uint32_t>> runsOf;
    for (uint32_t trial = 0; trial < trials.size(); ++trial) {
        for (const auto& [name, value] : trials[trial].facets) {
            if (name != "number") // the onset's matter
                runsOf[{name, value}].push_back(trial);
        }
    }
    std::map<std::vector<uint32_t>, std::vector<std::pair<std::string_view, std::string_view>>> byRuns;
    for (auto& [facet, runs] : runsOf) {
        if (runs.size() >= kFewestHits && runs.size() < trials.size())
            byRuns[std::move(runs)].push_back(facet);
    }
    for (const auto& [runs, facets] : byRuns)
        m_values.emplace(
            *std::ranges::min_element(facets, {}, [](const auto& facet) { return preference(facet.first); }));
}

std::vector<Candidate> FacetCandidates::passing(const Cohort& cohort, double alpha) const {
    std::map<std::pair<std::string_view, std::string_view>, uint32_t> hits;
    for (const Window& hit : cohort.hits) {
        for (const auto& [name, value] : m_trials[hit.trial].facets) {
            if (m_values.contains({name, value}))
                ++hits[{name, value}];
        }
    }
    Screen screen(cohort, alpha / static_cast<double>(std::max<size_t>(m_values.size(), 1)), 1);
    std::vector<Candidate> passed;
    for (const auto& [facet, count] : hits) {
        Candidate candidate{SuspectKind::Facet, std::string(facet.first) + '=' + std::string(facet.second),
                            [&trials = m_trials, wanted = facet](const Window& window) {
                                return trials[window.trial].facet(wanted.first) == wanted.second ? kLastLine : 0;
                            },
                            count};
        if (count >= kFewestHits && screen.passes(candidate))
            passed.push_back(std::move(candidate));
    }
    return passed;
}

std::vector<Candidate> passingTests(const CountedRuns& trials, const Cohort& cohort, double alpha) {
    struct Count {
        TestName test;
        uint32_t hits = 0;
        const Window* lastHit = nullptr;
    };
    std::unordered_map<uint32_t, Count> counts;
    for (const Window& hit : cohort.hits) {
        const std::vector<TestResult>& results = trials[hit.trial].results;
        for (auto result = std::ranges::lower_bound(results, hit.process, {}, &TestResult::line);
             result != results.end() && result->line < hit.until; ++result) {
            if (Count& count = counts[result->test.index()]; didRun(result->status) && count.lastHit != &hit)
                count = {result->test, count.hits + 1, &hit};
        }
    }
    Screen screen(cohort, alpha / static_cast<double>(std::max<size_t>(trials.testCount(), 1)), 1);
    std::vector<Candidate> passed;
    for (const auto& [index, count] : counts) {
        if (count.hits < kFewestHits || std::ranges::find(cohort.victims, count.test) != cohort.victims.end())
            continue;
        Candidate candidate{SuspectKind::EarlierTest,
                            {},
                            [&trials, test = count.test](const Window& window) { return trials.lineOf(test, window); },
                            count.hits};
        if (screen.passes(candidate)) {
            candidate.value = count.test.text();
            passed.push_back(std::move(candidate));
        }
    }
    return passed;
}

std::vector<Candidate> passingOnset(const CountedRuns& trials, const Cohort& cohort, double alpha) {
    std::vector<uint32_t> positions; // of the hits, among the hits and the controls
    uint32_t unreached = 0;
    for (const Window& hit : cohort.hits) {
        const auto next = std::ranges::lower_bound(*cohort.reached, hit.trial, {}, &Window::trial);
        positions.push_back(static_cast<uint32_t>(next - cohort.reached->begin()) + unreached);
        unreached += next == cohort.reached->end() || next->trial != hit.trial ? 1 : 0;
    }
    const Split split = bestSplit(positions, static_cast<uint32_t>(cohort.hits.size()) + cohort.controls, alpha);
    if (split.p > alpha)
        return {};
    const uint32_t first = cohort.hits[split.before.hits].trial;
    return {Candidate{SuspectKind::Onset, trials[first].path,
                      [first](const Window& window) { return window.trial >= first ? kLastLine : 0; }, split.after.hits,
                      split.p, alpha}};
}

std::vector<Suspect> chooseSuspects(const CountedRuns& trials, const Cohort& cohort, std::vector<Candidate> candidates,
                                    bool orderIsOnlyByName) {
    constexpr size_t kMostSuspects = 5;
    constexpr size_t kMostCandidates = 200;
    if (candidates.empty())
        return {};
    // Equal counts give equal p only up to rounding.
    const auto strength = [](const Candidate& candidate) {
        return std::pair(std::round(std::log(candidate.p + 1e-300) * 1e6), candidate.kind);
    };
    std::ranges::sort(candidates, {}, [&](const Candidate& one) {
        return std::tuple(strength(one), one.find(cohort.hits[0]), std::string_view(one.value));
    });
    const std::vector<Window> windows = cohort.everyone();
    std::vector<uint32_t> strata(windows.size());
    std::vector<Suspect> suspects;
    for (size_t i = 0; i < candidates.size(); ++i) {
        const Candidate& candidate = candidates[i];
        const bool standsAlone = candidate.kind == SuspectKind::Onset && !orderIsOnlyByName;
        if (!standsAlone && (i >= kMostCandidates || suspects.size() >= kMostSuspects))
            continue;
        if (!suspects.empty() && !standsAlone &&
            pGiven(windows, cohort.hits.size(), strata, candidate) > candidate.alpha)
            continue;
        for (size_t at = 0; at < windows.size(); ++at)
            strata[at] = strata[at] * 2 + (candidate.find(windows[at]) != 0 ? 1 : 0);
        suspects.push_back(suspectOf(trials, windows, cohort.hits.size(), candidate));
    }
    return suspects;
}

} // namespace flakescope
