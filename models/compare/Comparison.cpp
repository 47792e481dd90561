#include "compare/Comparison.h"

#include "compare/GroupMatching.h"
#include "formats/TestFiles.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

/// One side's tests by their text, since the two sides' names come from different pools.
class TestIndex {
public:
    TestIndex(const Snapshot& own, const Snapshot& other) : m_counted(own.summary().crashRate.of) {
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

private:
    /// A test that only the other side has is one that only this side has, if they alone differ in just the file.
    void followMoves(const Snapshot& other) {
        auto onlyHere = m_byName;
        std::unordered_map<std::string_view, std::array<std::vector<std::string_view>, 2>> unmatched;
        for (const TestTally& test : other.tests()) {
            if (onlyHere.erase(test.name) == 0)
                unmatched[withoutTestFile(test.name)][0].push_back(test.name);
        }
        for (const auto& [name, test] : onlyHere)
            unmatched[withoutTestFile(name)][1].push_back(name);
        for (const auto& [bareName, names] : unmatched) {
            std::unordered_multimap<std::string_view, std::string_view> byFile;
            for (const std::string_view name : names[1])
                byFile.emplace(fileNameOfTest(name), name);
            for (const std::string_view name : names[0]) {
                if (names[0].size() == 1 && names[1].size() == 1)
                    m_byName[name] = onlyHere.at(names[1][0]);
                else if (byFile.count(fileNameOfTest(name)) == 1)
                    m_byName[name] = onlyHere.at(byFile.find(fileNameOfTest(name))->second);
            }
        }
    }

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

/// Empty unless the bug only ever occurred in one test, on either side.
std::string_view onlyTestOf(const Comparison& comparison, const GroupMatch& match, const TestIndexes& tests) {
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

/// Judges a fall in a rate by the runs that got as far as the bug.
class FallJudge {
public:
    FallJudge(const Comparison& comparison, const TestIndexes& tests)
        : m_earlier(*comparison.sides[kBefore]), m_tests(tests),
          m_sides{indexOf(comparison, kBefore), indexOf(comparison, kAfter)} {}

    /// `tallies` are the bug's groups before.
    void judgeAgain(RateChange& change, const std::vector<const GroupTally*>& tallies) const {
        const Rate& before = change.sides[kBefore].rate;
        const Rate& after = change.sides[kAfter].rate;
        const std::set<std::string_view> tests = testsOf(tallies);
        change.victims = tests.size();
        const bool isRarer = change.judgement.verdict == Verdict::Rarer;
        if (before.hits == 0 || (after.hits > 0 && !isRarer))
            return;
        Exposure exposure = exposureOn(kAfter, change, tests);
        change.newProgram = std::move(exposure.newProgram);
        if (exposure.clean >= change.cleanRuns && exposure.clean > 0)
            return;
        if (isRarer) {
            const std::array<Rate, 2> narrowed{
                Rate{before.hits, before.hits + exposureOn(kBefore, change, tests).clean},
                Rate{after.hits, after.hits + exposure.clean}};
            const Judgement judgement = judgeChange(narrowed[kBefore], narrowed[kAfter]);
            if (judgement.verdict == Verdict::Rarer)
                return;
            change.narrowed = narrowed;
            change.judgement = judgement;
        } else {
            change.judgement = judgeChange(before, {0, exposure.clean});
        }
        change.cleanRuns = exposure.clean;
        change.shortfalls = std::move(exposure.shortfalls);
    }

private:
    /// Empty if the bug also occurred outside any test.
    static std::set<std::string_view> testsOf(const std::vector<const GroupTally*>& tallies) {
        std::set<std::string_view> names;
        for (const GroupTally* tally : tallies) {
            for (const auto& [test, count] : tally->tests)
                names.insert(test.text());
        }
        return names.contains({}) ? std::set<std::string_view>() : names;
    }

    template <typename Names>
    std::vector<TestName> namedOn(size_t side, const Names& names) const {
        std::vector<TestName> tests;
        for (const std::string_view name : names) {
            if (const TestTally* const test = m_tests[side].find(name))
                tests.push_back(test->test);
        }
        return tests;
    }

    ExposureIndex indexOf(const Comparison& comparison, size_t side) const {
        std::vector<std::string_view> names;
        for (const GroupTally& tally : m_earlier.groups()) {
            for (const auto& [test, count] : tally.tests)
                names.push_back(test.text());
        }
        return {*comparison.sides[side], m_earlier, namedOn(side, names)};
    }

    Exposure exposureOn(size_t side, const RateChange& change, const std::set<std::string_view>& tests) const {
        BugScope scope{.tests = namedOn(side, tests), .isOnlyInTests = !tests.empty(), .isOnlyInSessions = true};
        for (const RunLine& hit : change.sides[kBefore].hits) {
            scope.programs.insert(m_sides[kBefore].programOf(hit.run));
            scope.isOnlyInSessions = scope.isOnlyInSessions && !m_earlier.collection()[hit.run].sessions.empty();
        }
        return m_sides[side].exposureTo(scope, change.sides[side].hits);
    }

    const Snapshot& m_earlier;
    const TestIndexes& m_tests;
    std::array<ExposureIndex, 2> m_sides;
};

RateChange changeOf(const Comparison& comparison, const GroupMatch& match, const TestIndexes& tests,
                    const FallJudge& falls) {
    const size_t home = match[kBefore].empty() ? kAfter : kBefore;
    const Group& group = comparison.sides[home]->collection()[match[home][0]->group];
    RateChange change{.id = group.id, .title = group.title, .kind = group.kind};
    change.onlyTest = onlyTestOf(comparison, match, tests);
    for (const size_t side : {kBefore, kAfter}) {
        SideRate& own = change.sides[side];
        own.hits = hitsOf(comparison.sides[side]->collection(), match[side]);
        own.rate = change.onlyTest.empty() ? Rate{0, comparison.sides[side]->summary().crashRate.of}
                                           : tests[side].reached(change.onlyTest);
        own.rate.hits = static_cast<uint32_t>(own.hits.size());
        own.rate.of = std::max(own.rate.of, own.rate.hits);
        if (const TestTally* const test = tests[side].find(change.onlyTest))
            own.test = test->test;
    }
    change.judgement = judgeChange(change.sides[kBefore].rate, change.sides[kAfter].rate);
    change.cleanRuns = change.sides[kAfter].rate.of - change.sides[kAfter].rate.hits;
    falls.judgeAgain(change, match[kBefore]);
    return change;
}

RateChange changeOfCrashes(const Comparison& comparison, const FallJudge& falls) {
    RateChange change{.title = "All crashes"};
    for (const size_t side : {kBefore, kAfter}) {
        const Snapshot& snapshot = *comparison.sides[side];
        change.sides[side].rate = snapshot.summary().crashRate;
        change.sides[side].hits = atOutcomes(snapshot.runsWhere(
            [](const AnalysedRun& run) { return run.isCounted() && run.outcome == Outcome::Crashed; }));
    }
    change.judgement = judgeChange(change.sides[kBefore].rate, change.sides[kAfter].rate);
    change.cleanRuns = change.sides[kAfter].rate.of - change.sides[kAfter].rate.hits;
    std::vector<const GroupTally*> crashes;
    for (const GroupTally& tally : comparison.sides[kBefore]->groups()) {
        if (comparison.sides[kBefore]->collection()[tally.group].kind == IncidentKind::Crash)
            crashes.push_back(&tally);
    }
    falls.judgeAgain(change, crashes);
    // Nor are the crashes as a whole gone while no run got as far as one of them.
    for (const RateChange& group : comparison.groups) {
        if (change.judgement.verdict == Verdict::Gone && group.kind == IncidentKind::Crash && group.cleanRuns == 0) {
            change.victims = group.victims;
            change.cleanRuns = 0;
            change.shortfalls = group.shortfalls;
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
        if (isPerRun(roleOf(name)) || values[kBefore] == values[kAfter])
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
    const SideRate& own = change.sides[side];
    if (!own.hits.empty())
        return own.hits;
    std::vector<RunLine> runs;
    for (const RunId id : sides[side]->runs()) {
        const AnalysedRun& run = sides[side]->collection()[id];
        if (!run.isCounted())
            continue;
        const auto result = !own.test ? run.results.end() : std::ranges::find_if(run.results, [&](const auto& one) {
            return one.test == own.test && didRun(one.status);
        });
        if (result != run.results.end())
            runs.push_back({id, result->location()});
        else if (change.onlyTest.empty() || own.rate.of == 0 || hidesPasses(run))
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
    const FallJudge falls(comparison, tests);
    for (const GroupMatch& match : matches)
        comparison.groups.push_back(changeOf(comparison, match, tests, falls));
    std::ranges::stable_sort(comparison.groups, {}, [](const RateChange& change) { return rankOf(change.kind); });
    comparison.crashes = changeOfCrashes(comparison, falls);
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
