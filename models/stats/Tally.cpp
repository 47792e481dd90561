#include "stats/Tally.h"

#include "formats/TestNames.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

bool isNameless(const SessionInfo& session) {
    return session.finished && !session.namesPasses;
}

/// A test that only a report names was run by the log's runner that hides its passes.
std::string_view runnerOf(const AnalysedRun& run, const TestResult& result) {
    if (result.artifact != kMainArtifact && logHidesPasses(run))
        return std::ranges::find_if(run.sessions, isNameless)->runner;
    const auto next = std::ranges::upper_bound(run.sessions, result.location(), {}, &SessionInfo::location);
    return next == run.sessions.begin() ? std::string_view() : (next - 1)->runner;
}

void sortWorstFirst(std::vector<TestTally>& tests) {
    std::ranges::sort(tests, [](const TestTally& a, const TestTally& b) {
        const uint64_t left = uint64_t{a.rate.hits} * std::max(b.rate.of, 1U);
        const uint64_t right = uint64_t{b.rate.hits} * std::max(a.rate.of, 1U);
        return left != right                ? left > right
               : a.rate.hits != b.rate.hits ? a.rate.hits > b.rate.hits
                                            : naturalLess(a.name, b.name);
    });
}

/// Small, since there is one access per result.
struct Counter {
    std::array<uint32_t, 8> byStatus{};
    uint32_t lastRun = UINT32_MAX;
    uint32_t runsReached = 0;
    uint32_t namedInNameless = 0; ///< runs that hide passes, and name this test
    TestName test;
    RunId runnerFrom; ///< the first by path, so that a rate does not depend on the times of the runs
    std::string_view runner;

    uint32_t operator[](Status status) const { return byStatus[static_cast<size_t>(status)]; }
};

} // namespace

std::string_view wordFor(Health health) {
    constexpr std::array<std::string_view, 4> kWords{"flaky", "broken", "steady", "never ran"};
    return kWords.at(static_cast<size_t>(health));
}

Health TestTally::health() const {
    return rate.of == 0     ? Health::NeverRan
           : rate.hits == 0 ? Health::Steady
           : passed() == 0  ? Health::Broken
                            : Health::Flaky;
}

TestTally& TestTally::operator+=(const TestTally& other) {
    members += other.members;
    crashed += other.crashed;
    failed += other.failed;
    errored += other.errored;
    skipped += other.skipped;
    rate = {rate.hits + other.rate.hits, rate.of + other.rate.of, rate.estimated || other.rate.estimated};
    runsReached = std::max(runsReached, other.runsReached);
    return *this;
}

bool isUnexplained(const AnalysedRun& run) {
    return run.isCounted() && run.outcome == Outcome::Failed && std::ranges::all_of(run.incidents, &Incident::retried);
}

bool hidesPasses(const AnalysedRun& run) {
    return !run.reportsNamePasses && logHidesPasses(run);
}

bool logHidesPasses(const AnalysedRun& run) {
    return std::ranges::any_of(run.sessions, isNameless);
}

Summary summarise(std::span<const AnalysedRun> runs, std::span<const RunId> chosen) {
    Summary summary;
    for (const RunId id : chosen) {
        const AnalysedRun& run = runs[id.value()];
        ++summary.runs;
        ++summary.outcomes[static_cast<size_t>(run.outcome)];
        if (!run.isCounted())
            continue;
        summary.crashRate.add(run.outcome == Outcome::Crashed);
        summary.troubleRate.add(isTrouble(run.outcome));
        summary.tests += run.counts;
    }
    return summary;
}

std::vector<TestTally> tallyTests(std::span<const AnalysedRun> runs, std::span<const RunId> chosen) {
    std::vector<Counter> counters(chosen.empty() ? 0 : runs[chosen[0].value()].names->size());
    std::map<std::string_view, Rate> nameless; // by runner: the runs that hide passes, of their sessions
    for (const RunId id : chosen) {
        const AnalysedRun& run = runs[id.value()];
        if (!run.isCounted())
            continue;
        const bool hides = hidesPasses(run);
        if (hides) {
            Rate& count = nameless[std::ranges::find_if(run.sessions, isNameless)->runner];
            ++count.hits;
            count.of += static_cast<uint32_t>(std::ranges::count_if(run.sessions, isNameless));
        }
        for (const TestResult& result : run.results) {
            Counter& counter = counters[result.test.index()];
            if (!counter.test || id < counter.runnerFrom) {
                counter.test = result.test;
                counter.runnerFrom = id;
                counter.runner = runnerOf(run, result);
            }
            ++counter.byStatus[static_cast<size_t>(result.status)];
            if (didRun(result.status) && std::exchange(counter.lastRun, id.value()) != id.value()) {
                ++counter.runsReached;
                counter.namedInNameless += hides ? 1 : 0;
            }
        }
    }
    std::vector<TestTally> tests;
    tests.reserve(counters.size());
    for (const Counter& counter : counters) {
        if (!counter.test)
            continue;
        TestTally& test = tests.emplace_back(TestTally{std::string(counter.test.text()),
                                                       counter.test,
                                                       1,
                                                       counter[Status::Crashed],
                                                       counter[Status::Failed] + counter[Status::TimedOut],
                                                       counter[Status::Error],
                                                       counter[Status::Skipped],
                                                       {},
                                                       counter.runsReached});
        test.rate.hits = test.crashed + test.failed + test.errored;
        test.rate.of = test.rate.hits + counter[Status::Passed];
        // Where passes have no names, a test that is not named is taken to have passed.
        if (const auto hidden = nameless.find(counter.runner); hidden != nameless.end() && test.rate.hits > 0) {
            const uint32_t namedAttempts =
                counter.namedInNameless == counter.runsReached ? test.rate.of : counter.namedInNameless;
            test.rate.of += hidden->second.of - std::min(hidden->second.of, namedAttempts);
            test.runsReached += hidden->second.hits - std::min(hidden->second.hits, counter.namedInNameless);
            test.rate.estimated = test.passed() > counter[Status::Passed];
        }
    }
    sortWorstFirst(tests);
    return tests;
}

std::vector<TestTally> foldFamilies(const std::vector<TestTally>& tests) {
    std::vector<TestTally> families;
    std::unordered_map<std::string, size_t> byName;
    for (const TestTally& test : tests) {
        const auto [known, isNew] = byName.try_emplace(testFamily(test.name), families.size());
        if (isNew) {
            families.push_back(test);
            families.back().name = known->first;
            continue;
        }
        families[known->second] += test;
    }
    sortWorstFirst(families);
    return families;
}

std::vector<GroupTally> tallyGroups(std::span<const AnalysedRun> runs, std::span<const RunId> chosen,
                                    const Grouping& grouping, const std::vector<TestTally>& tests) {
    std::vector<GroupTally> tallies(grouping.groups.size());
    uint32_t counted = 0;
    for (const RunId id : chosen) {
        const AnalysedRun& run = runs[id.value()];
        counted += run.isCounted() ? 1 : 0;
        for (uint32_t index = 0; run.isCounted() && index < run.incidents.size(); ++index) {
            GroupTally& tally = tallies[grouping.groupOf({id, index}).value()];
            tally.occurrences.push_back({id, index});
            if (tally.runs.empty() || tally.runs.back() != id)
                tally.runs.push_back(id);
        }
    }
    std::unordered_map<uint32_t, const TestTally*> byTest;
    for (const Group& group : grouping.groups) {
        if (group.onlyTest)
            byTest[group.onlyTest.index()] = nullptr;
    }
    for (const TestTally& test : tests) {
        if (const auto wanted = byTest.find(test.test.index()); wanted != byTest.end())
            wanted->second = &test;
    }
    for (size_t i = 0; i < tallies.size(); ++i) {
        GroupTally& tally = tallies[i];
        tally.group = GroupId(i);
        tally.rate = {static_cast<uint32_t>(tally.runs.size()), counted};
        if (const TestName only = grouping.groups[i].onlyTest; only && byTest[only.index()]) {
            tally.rate.of = std::max(tally.rate.hits, byTest[only.index()]->runsReached);
            tally.rate.estimated = byTest[only.index()]->rate.estimated;
        }
        std::map<std::string_view, std::pair<TestName, uint32_t>> struck;
        for (const IncidentRef ref : tally.occurrences) {
            const TestName test = incidentAt(runs, ref).test;
            struck[test.text()] = {test, struck[test.text()].second + 1};
        }
        for (const auto& [name, entry] : struck)
            tally.tests.push_back(entry);
        std::ranges::stable_sort(tally.tests, std::greater(), [](const auto& entry) { return entry.second; });
    }
    std::erase_if(tallies, [](const GroupTally& tally) { return tally.runs.empty(); });
    std::ranges::sort(tallies, {}, [&](const GroupTally& tally) {
        return std::tuple(rankOf(grouping[tally.group].kind), -static_cast<int64_t>(tally.runs.size()),
                          std::string_view(grouping[tally.group].id));
    });
    return tallies;
}

} // namespace flakescope
