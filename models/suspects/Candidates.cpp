#include "suspects/Candidates.h"

#include "stats/Statistics.h"

#include <algorithm>
#include <utility>

namespace flakescope {
namespace {

/// What a person would look at first, where several facets mark the same runs.
int preference(std::string_view name) {
    const FacetRole role = roleOf(name);
    return role == FacetRole::Variant ? 0 : role == FacetRole::Seed ? 2 : 1;
}

} // namespace

FacetCandidates::FacetCandidates(const CountedRuns& counted) : m_counted(counted) {
    // Crash reporters name the host. Where nothing else does, to have one is an effect of the crash.
    bool knowsHosts = false;
    for (uint32_t position = 0; position < counted.size() && !knowsHosts; ++position)
        knowsHosts = counted[position].outcome != Outcome::Crashed && counted[position].facets.contains(facets::kHost);
    std::map<std::pair<std::string_view, std::string_view>, std::vector<uint32_t>> runsOf;
    for (uint32_t position = 0; position < counted.size(); ++position) {
        for (const auto& [name, value] : counted[position].facets) {
            if (roleOf(name) != FacetRole::Number && (knowsHosts || name != facets::kHost)) // an onset covers numbers
                runsOf[{name, value}].push_back(position);
        }
    }
    std::map<std::vector<uint32_t>, std::vector<std::pair<std::string_view, std::string_view>>> byRuns;
    for (auto& [facet, runs] : runsOf) {
        if (runs.size() >= kFewestHits && runs.size() < counted.size())
            byRuns[std::move(runs)].push_back(facet);
    }
    for (const auto& [runs, facets] : byRuns)
        m_values.emplace(
            *std::ranges::min_element(facets, {}, [](const auto& facet) { return preference(facet.first); }), runs);
}

std::vector<Candidate> FacetCandidates::significant(const ComparedRuns& compared, double alpha) const {
    std::map<std::pair<std::string_view, std::string_view>, uint32_t> hits;
    for (const LineRange& hit : compared.hits) {
        for (const auto& [name, value] : m_counted[hit.position].facets) {
            if (m_values.contains({name, value}))
                ++hits[{name, value}];
        }
    }
    Screen screen(compared, alpha / static_cast<double>(std::max<size_t>(m_values.size(), 1)), 1);
    std::vector<Candidate> passed;
    for (const auto& [facet, count] : hits) {
        Candidate candidate{SuspectKind::Facet, std::string(facet.first) + '=' + std::string(facet.second),
                            [&runs = m_values.at(facet)](const LineRange& range) {
                                return std::ranges::binary_search(runs, range.position) ? kLastLine : 0;
                            },
                            count};
        if (count >= kFewestHits && screen.isSignificant(candidate))
            passed.push_back(std::move(candidate));
    }
    return passed;
}

std::vector<Candidate> significantTests(const CountedRuns& counted, const ComparedRuns& compared, double alpha) {
    struct Count {
        TestName test;
        uint32_t hits = 0;
        const LineRange* lastHit = nullptr;
    };
    Screen screen(compared, alpha / static_cast<double>(std::max<size_t>(counted.testCount(), 1)), 1);
    if (!screen.canAnyPass())
        return {};
    std::unordered_map<uint32_t, Count> counts;
    for (const LineRange& hit : compared.hits) {
        const TestResults::Range results = counted[hit.position].mainResults();
        for (auto result = std::ranges::lower_bound(results, hit.sessionLine, {}, &TestResult::line);
             result != results.end() && result->line < hit.until; ++result) {
            if (Count& count = counts[result->test.index()]; didRun(result->status) && count.lastHit != &hit)
                count = {result->test, count.hits + 1, &hit};
        }
    }
    std::vector<Candidate> hopeful;
    for (const auto& [index, count] : counts) {
        if (count.hits < kFewestHits || std::ranges::find(compared.victims, count.test) != compared.victims.end())
            continue;
        Candidate candidate{
            SuspectKind::EarlierTest,
            {},
            [&counted, test = count.test](const LineRange& range) { return counted.lineOf(test, range); },
            count.hits};
        if (const std::optional<double> p = screen.roughP(candidate)) {
            candidate.p = *p;
            candidate.value = count.test.text();
            hopeful.push_back(std::move(candidate));
        }
    }
    // A victim that needs a polluter tends to come late, so in very many runs every test stands out a little.
    constexpr size_t kMostLookUps = 1'000'000;
    constexpr size_t kAlwaysTried = 10;
    std::ranges::sort(hopeful, {}, [](const Candidate& one) { return std::tie(one.p, one.value); });
    hopeful.resize(std::min(hopeful.size(), std::max(kAlwaysTried, kMostLookUps / (compared.controls + 1))));
    std::vector<Candidate> passed;
    for (Candidate& candidate : hopeful) {
        if (screen.isSignificant(candidate))
            passed.push_back(std::move(candidate));
    }
    return passed;
}

std::vector<Candidate> significantOnset(const CountedRuns& counted, const ComparedRuns& compared, double alpha) {
    std::vector<uint32_t> positions; // of the hits, among the hits and the controls
    uint32_t unreached = 0;
    for (const LineRange& hit : compared.hits) {
        const auto next = std::ranges::lower_bound(*compared.reached, hit.position, {}, &LineRange::position);
        positions.push_back(static_cast<uint32_t>(next - compared.reached->begin()) + unreached);
        unreached += next == compared.reached->end() || next->position != hit.position ? 1 : 0;
    }
    const Split split = bestSplit(positions, static_cast<uint32_t>(compared.hits.size()) + compared.controls, alpha);
    if (split.p > alpha)
        return {};
    const uint32_t first = compared.hits[split.before.hits].position;
    return {Candidate{SuspectKind::Onset, counted[first].path,
                      [first](const LineRange& range) { return range.position >= first ? kLastLine : 0; },
                      split.after.hits, split.p, alpha}};
}

} // namespace flakescope
