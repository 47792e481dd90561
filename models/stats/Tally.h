#pragma once

// The counting. Every number that the window or a report shows comes from here.

#include "grouping/Grouping.h"
#include "stats/Rate.h"

namespace flakescope {

struct Summary {
    uint32_t runs = 0;
    std::array<uint32_t, kOutcomes.size()> outcomes{};
    Rate crashRate;   ///< over the runs that count
    Rate troubleRate; ///< crashed, timed out or failed
    Counts tests;

    uint32_t count(Outcome outcome) const { return outcomes[static_cast<size_t>(outcome)]; }
};

enum class Health : uint8_t { Flaky, Broken, Steady, NeverRan };
std::string_view wordFor(Health health);

/// Every attempt at one test, or at one family of tests.
struct TestTally {
    std::string name;
    TestName test; ///< for a family, its first member
    uint32_t members = 1;
    uint32_t crashed = 0;
    uint32_t failed = 0; ///< with those that timed out
    uint32_t errored = 0;
    uint32_t skipped = 0;
    Rate rate; ///< bad attempts, of those that ran
    uint32_t runsReached = 0;

    uint32_t passed() const { return rate.of - rate.hits; }
    Health health() const;
    /// Adds another member's attempts.
    TestTally& operator+=(const TestTally& other);
};

struct GroupTally {
    GroupId group;
    std::vector<IncidentRef> occurrences;             ///< in the order of the runs
    std::vector<RunId> runs;                          ///< that it struck
    Rate rate;                                        ///< those, of the runs that got as far
    std::vector<std::pair<TestName, uint32_t>> tests; ///< commonest first; the null name is "no test"
};

Summary summarise(std::span<const AnalysedRun> runs, std::span<const RunId> chosen);
/// Worst first.
std::vector<TestTally> tallyTests(std::span<const AnalysedRun> runs, std::span<const RunId> chosen);
std::vector<TestTally> foldFamilies(const std::vector<TestTally>& tests);
/// Crashes first, then by frequency. Groups that struck none of the runs are left out.
std::vector<GroupTally> tallyGroups(std::span<const AnalysedRun> runs, std::span<const RunId> chosen,
                                    const Grouping& grouping, const std::vector<TestTally>& tests);

/// Whether the run counts as failed, by an exit status or a runner's total, and yet is in no group.
bool isUnexplained(const AnalysedRun& run);

/// Whether a test could have passed in the run without being named in any of its artifacts.
bool hidesPasses(const AnalysedRun& run);
/// The same for its main artifact alone.
bool logHidesPasses(const AnalysedRun& run);

} // namespace flakescope
