#include "compare/Comparison.h"

#include "compare/GroupMatching.h"
#include "suspects/CountedRuns.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

/// One side's tests by their text, since the two sides' names come from different pools.
class TestIndex {
public:
    TestIndex(const Snapshot& own, const Snapshot& other)
        : m_trials(own.collection().runs, own.runs()), m_counted(own.summary().crashRate.of) {
        m_hiding = static_cast<uint32_t>(
            own.runsWhere([](const AnalysedRun& run) { return run.isCounted() && hidesPasses(run); }).size());
        for (const TestTally& test : own.tests())
            m_byName[test.name] = &test;
        if (&own.collection() != &other.collection())
            followMoves(other);
    }

    const TestTally* find(std::string_view name) const {
        const auto found = m_byName.find(name);
        return found == m_byName.end() ? nullptr : found->second;
    }

    /// No hits, of the runs that reached the test.
    Rate reached(std::string_view name) const {
        const TestTally* const test = find(name);
        if (test && test->rate.hits > 0) // its tally allows for unnamed passes already
            return {0, test->runsReached, test->rate.estimated};
        const uint32_t unnamed = m_hiding - std::min(m_hiding, test ? test->skipped : 0);
        return {0, std::min(m_counted, (test ? test->runsReached : 0) + unnamed), unnamed > 0};
    }

    /// The runs that reached any of the tests, each once.
    uint32_t reachedAny(const std::set<std::string_view>& names) const {
        size_t sum = 0; // the better bound where runs that hide their passes say that they skipped the tests
        std::vector<TestName> tests;
        for (const std::string_view name : names) {
            sum += reached(name).of;
            if (const TestTally* const test = find(name))
                tests.push_back(test->test);
        }
        return static_cast<uint32_t>(std::min(sum, m_trials.countReaching(tests)));
    }

private:
    /// A test that only the other side has is one that only this side has, if they alone differ in just the file.
    void followMoves(const Snapshot& other) {
        auto onlyHere = m_byName;
        std::unordered_map<std::string_view, std::array<std::vector<std::string_view>, 2>> strays;
        for (const TestTally& test : other.tests()) {
            if (onlyHere.erase(test.name) == 0)
                strays[withoutPythonFile(test.name)][0].push_back(test.name);
        }
        for (const auto& [name, test] : onlyHere)
            strays[withoutPythonFile(name)][1].push_back(name);
        const auto withoutFolder = [](std::string_view name) { return baseName(before(name, "::")); };
        for (const auto& [bareName, names] : strays) {
            std::unordered_multimap<std::string_view, std::string_view> byFile;
            for (const std::string_view name : names[1])
                byFile.emplace(withoutFolder(name), name);
            for (const std::string_view name : names[0]) {
                if (names[0].size() == 1 && names[1].size() == 1)
                    m_byName[name] = onlyHere.at(names[1][0]);
                else if (byFile.count(withoutFolder(name)) == 1)
                    m_byName[name] = onlyHere.at(byFile.find(withoutFolder(name))->second);
            }
        }
    }

    CountedRuns m_trials;
    std::unordered_map<std::string_view, const TestTally*> m_byName;
    uint32_t m_counted;
    uint32_t m_hiding = 0; ///< runs that do not name their passing tests
};

using TestIndexes = std::array<TestIndex, 2>;

std::vector<RunLine> hitsOf(const Collection& collection, const std::vector<const GroupTally*>& tallies) {
    std::vector<RunLine> hits;
    std::set<RunId> seen;
    for (const GroupTally* tally : tallies) {
        for (const IncidentRef ref : tally->occurrences) {
            if (seen.insert(ref.run).second)
                hits.push_back({ref.run, collection[ref].location()});
        }
    }
    return hits;
}

/// Empty unless one test is all that the bug ever struck, on either side.
std::string_view onlyVictim(const Comparison& comparison, const GroupMatch& match, const TestIndexes& tests) {
    std::string_view victim;
    for (const size_t side : {kBefore, kAfter}) {
        for (const GroupTally* tally : match[side]) {
            const TestName test = comparison.sides[side]->collection()[tally->group].onlyTest;
            const TestTally* const own = tests[side].find(test.text());
            if (!own || (!victim.empty() && tests[side].find(victim) != own))
                return {};
            victim = victim.empty() ? test.text() : victim;
        }
    }
    return victim;
}

/// Runs in which none of its victims ran are no sign that a bug is gone.
void discountRunsWithoutVictims(RateChange& change, const GroupMatch& match, const TestIndexes& tests) {
    std::set<std::string_view> victims;
    for (const GroupTally* tally : match[kBefore]) {
        for (const auto& [test, count] : tally->tests) {
            if (!test)
                return;
            victims.insert(test.text());
        }
    }
    change.victims = victims.size();
    if (change.sides[kAfter].rate.hits > 0)
        return;
    change.cleanRuns = std::min(change.cleanRuns, tests[kAfter].reachedAny(victims));
    change.judgement = judgeChange(change.sides[kBefore].rate, {0, change.cleanRuns});
}

RateChange changeOf(const Comparison& comparison, const GroupMatch& match, const TestIndexes& tests) {
    const size_t home = match[kBefore].empty() ? kAfter : kBefore;
    const Group& group = comparison.sides[home]->collection()[match[home][0]->group];
    RateChange change{.id = group.id, .title = group.title, .kind = group.kind};
    change.onlyTest = onlyVictim(comparison, match, tests);
    for (const size_t side : {kBefore, kAfter}) {
        Strikes& strikes = change.sides[side];
        strikes.hits = hitsOf(comparison.sides[side]->collection(), match[side]);
        strikes.rate = change.onlyTest.empty() ? Rate{0, comparison.sides[side]->summary().crashRate.of}
                                               : tests[side].reached(change.onlyTest);
        strikes.rate.hits = static_cast<uint32_t>(strikes.hits.size());
        strikes.rate.of = std::max(strikes.rate.of, strikes.rate.hits);
        if (const TestTally* const test = tests[side].find(change.onlyTest))
            strikes.test = test->test;
    }
    change.judgement = judgeChange(change.sides[kBefore].rate, change.sides[kAfter].rate);
    change.cleanRuns = change.sides[kAfter].rate.of - change.sides[kAfter].rate.hits;
    discountRunsWithoutVictims(change, match, tests);
    return change;
}

RateChange changeOfCrashes(const Comparison& comparison) {
    RateChange change{.title = "All crashes"};
    for (const size_t side : {kBefore, kAfter}) {
        const Snapshot& snapshot = *comparison.sides[side];
        change.sides[side].rate = snapshot.summary().crashRate;
        change.sides[side].hits = atOutcomes(snapshot.runsWhere(
            [](const AnalysedRun& run) { return run.isCounted() && run.outcome == Outcome::Crashed; }));
    }
    change.judgement = judgeChange(change.sides[kBefore].rate, change.sides[kAfter].rate);
    change.cleanRuns = change.sides[kAfter].rate.of - change.sides[kAfter].rate.hits;
    if (change.judgement.verdict != Verdict::Gone)
        return change;
    // Nor are the crashes as a whole gone if a test that crashed was merely left out.
    for (const RateChange& group : comparison.groups) {
        if (group.kind == IncidentKind::Crash && group.victims > 0 && group.cleanRuns == 0) {
            change.victims += group.victims;
            change.cleanRuns = 0;
            change.judgement = judgeChange(change.sides[kBefore].rate, {});
        }
    }
    return change;
}

std::vector<FacetChange> changesOfEnvironment(const Comparison& comparison) {
    const bool isOneCollection = &comparison.sides[kBefore]->collection() == &comparison.sides[kAfter]->collection();
    std::map<std::string_view, std::array<std::set<std::string_view>, 2>> facets;
    for (const size_t side : {kBefore, kAfter}) {
        const Snapshot& snapshot = *comparison.sides[side];
        const auto note = [&](const AnalysedRun& run) {
            for (const auto& [name, value] : run.facets)
                facets[name][side].insert(value);
        };
        for (const RunId id : snapshot.runs())
            note(snapshot.collection()[id]);
        // A folder's build log speaks for all its runs, though a filter on a facet that it lacks leaves it out.
        for (const AnalysedRun& run : snapshot.collection().runs) {
            const auto isOnRun = [&](const auto& facet) { return run.facets.contains(facet.first); };
            if (!isOneCollection && !run.isCounted() && std::ranges::none_of(snapshot.filter().facets, isOnRun))
                note(run);
        }
    }
    std::vector<FacetChange> changes;
    for (const auto& [name, values] : facets) {
        if (name == "seed" || name == "number" || values[kBefore] == values[kAfter])
            continue;
        FacetChange& change = changes.emplace_back(FacetChange{.name = std::string(name)});
        for (const size_t side : {kBefore, kAfter}) {
            change.values[side].assign(values[side].begin(), values[side].end());
            std::ranges::sort(change.values[side], naturalLess);
        }
    }
    return changes;
}

} // namespace

std::vector<RunLine> Comparison::runsBehind(const RateChange& change, size_t side) const {
    const Strikes& strikes = change.sides[side];
    if (!strikes.hits.empty())
        return strikes.hits;
    std::vector<RunLine> runs;
    for (const RunId id : sides[side]->runs()) {
        const AnalysedRun& run = sides[side]->collection()[id];
        if (!run.isCounted())
            continue;
        const auto result = !strikes.test ? run.results.end() : std::ranges::find_if(run.results, [&](const auto& one) {
            return one.test == strikes.test && didRun(one.status);
        });
        if (result != run.results.end())
            runs.push_back({id, result->location()});
        else if (change.onlyTest.empty() || strikes.rate.of == 0 || hidesPasses(run))
            runs.push_back({id});
    }
    return runs;
}

Comparison compareSnapshots(SharedSnapshot before, SharedSnapshot after) {
    const TestIndexes tests{TestIndex(*before, *after), TestIndex(*after, *before)};
    const std::vector<GroupMatch> matches = matchGroups(*before, *after);
    Comparison comparison;
    comparison.names = {before->collection().title(), after->collection().title()};
    comparison.sides = {std::move(before), std::move(after)};
    if (comparison.names[kBefore] == comparison.names[kAfter]) { // old/results and new/results
        for (const size_t side : {kBefore, kAfter})
            comparison.names[side] = toUtf8(join(comparison.sides[side]->collection().paths, ", "));
    }
    for (const GroupMatch& match : matches)
        comparison.groups.push_back(changeOf(comparison, match, tests));
    std::ranges::stable_sort(comparison.groups, {}, &RateChange::kind);
    comparison.crashes = changeOfCrashes(comparison);
    comparison.environment = changesOfEnvironment(comparison);
    return comparison;
}

Comparison compareFacet(const std::shared_ptr<const Collection>& collection, const Filter& filter,
                        const std::string& facet, const std::array<std::string, 2>& values) {
    const auto sideWith = [&](const std::string& value) {
        Filter narrowed = filter;
        narrowed.facets[facet] = {value};
        return std::make_shared<const Snapshot>(collection, std::move(narrowed));
    };
    Comparison comparison = compareSnapshots(sideWith(values[kBefore]), sideWith(values[kAfter]));
    comparison.facet = facet;
    comparison.names = {facet + '=' + values[kBefore], facet + '=' + values[kAfter]};
    std::erase_if(comparison.environment, [&](const FacetChange& change) { return change.name == facet; });
    return comparison;
}

} // namespace flakescope
