#pragma once

// Did the patch help? Two snapshots side by side: two collections, or two filters on one.

#include "compare/Exposure.h"
#include "stats/Verdict.h"

namespace flakescope {

/// Positions in the pairs below.
constexpr size_t kBefore = 0;
constexpr size_t kAfter = 1;

/// How often something occurred on one side.
struct SideRate {
    Rate rate;
    std::vector<RunLine> hits; ///< one for each run that has it
    TestName test;             ///< this side's name for the test whose runs are the denominator, if it has one
};

/// What became of one group, or of the crashes as a whole.
struct RateChange {
    std::string id; ///< the group's id before, or after if it is new; empty for the crashes as a whole
    std::string title;
    IncidentKind kind = IncidentKind::Crash;
    std::array<SideRate, 2> sides;
    Judgement judgement;
    std::string onlyTest;   ///< if set, both rates are over the runs that reached this test
    size_t victims = 0;     ///< the tests that it occurred in before; 0 if it also occurred outside any
    uint32_t cleanRuns = 0; ///< those after that got as far as the bug and do not have it; they count towards Gone
    std::map<Shortfall, uint32_t> shortfalls;    ///< the runs after that did not, if the verdict leaves them out
    std::optional<std::array<Rate, 2>> narrowed; ///< the rates without such runs, if only those made it look rarer
    std::string newProgram;                      ///< see Exposure::newProgram
};

/// A facet whose values are not the same on both sides. They are in natural order.
struct FacetChange {
    std::string name;
    std::array<std::vector<std::string>, 2> values;
};

struct Comparison {
    std::array<SharedSnapshot, 2> sides;
    std::array<std::string, 2> names; ///< a folder's name, or "variant=ptds"
    std::string facet;                ///< if two of its values are compared
    RateChange crashes;
    std::vector<RateChange> groups; ///< crashes first, then by frequency before
    std::vector<FacetChange> environment;

    /// The runs that have it on that side; if there are none, those that it is counted over.
    std::vector<RunLine> runsBehind(const RateChange& change, size_t side) const;
};

Comparison compareSnapshots(SharedSnapshot before, SharedSnapshot after);
/// Two values of a facet, among the runs that the rest of the filter admits.
Comparison compareFacet(const std::shared_ptr<const Collection>& collection, const Filter& filter,
                        const std::string& facet, const std::array<std::string, 2>& values);

} // namespace flakescope
