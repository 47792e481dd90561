#include "logdiff/Baseline.h"

#include "text/Mask.h"
#include "text/Strings.h"

#include <algorithm>
#include <cstdlib>

namespace flakescope {
namespace {

/// How far a passing run is from the bad one. What comes first counts most.
struct Distance {
    /// Runs that differ in this print different things as a rule.
    struct Kind {
        bool isReport = false;
        bool hasOtherRunner = false;
        uint32_t otherVariants = 0;

        auto operator<=>(const Kind&) const = default;
    };

    Kind kind;
    bool hasOtherName = false;
    uint32_t otherFacets = 0;
    size_t runsApart = 0;

    auto operator<=>(const Distance&) const = default;
};

Distance distanceOf(const AnalysedRun& run, const AnalysedRun& bad) {
    Distance distance{
        {.isReport = run.isReport() != bad.isReport(), .hasOtherRunner = run.firstRunner() != bad.firstRunner()}};
    for (const auto& [name, value] : bad.facets) {
        const FacetRole role = roleOf(name);
        if (!isPerRun(role) && run.facet(name) != value)
            ++(role == FacetRole::Variant ? distance.kind.otherVariants : distance.otherFacets);
    }
    return distance;
}

bool isSameRun(const Run& one, const Run& other) {
    return one.firstLine == other.firstLine && one.artifacts[0]->member == other.artifacts[0]->member &&
           one.artifacts[0]->file == other.artifacts[0]->file;
}

} // namespace

std::vector<RunId> comparableRuns(RunOf bad, const Collection& others, std::span<const RunId> candidates) {
    std::string buffer;
    const std::string name(maskLine(baseName(bad.run().path), buffer));
    const int64_t place = &bad.collection == &others ? bad.id.value() : static_cast<int64_t>(others.runs.size());
    std::vector<std::pair<Distance, RunId>> ranked;
    for (const RunId id : candidates) {
        const AnalysedRun& run = others[id];
        if (run.outcome != Outcome::Passed || run.isCutShort || run.isRecorded() || isSameRun(run, bad.run()))
            continue;
        Distance distance = distanceOf(run, bad.run());
        distance.hasOtherName = maskLine(baseName(run.path), buffer) != name;
        distance.runsApart = static_cast<size_t>(std::abs(place - id.value()));
        ranked.emplace_back(distance, id);
    }
    std::ranges::sort(ranked);
    std::vector<RunId> runs(ranked.size());
    std::ranges::transform(ranked, runs.begin(), [](const auto& entry) { return entry.second; });
    return runs;
}

std::vector<RunId> chooseBaseline(RunOf bad, const Collection& others, std::span<const RunId> comparable) {
    constexpr uint64_t kEnoughLines = 3'000'000;
    std::vector<RunId> chosen;
    uint64_t lines = 0;
    for (const RunId id : comparable) {
        if (chosen.size() == kMostBaselineRuns || lines >= kEnoughLines ||
            distanceOf(others[id], bad.run()).kind != distanceOf(others[comparable[0]], bad.run()).kind)
            break;
        chosen.push_back(id);
        lines += others[id].artifacts[0]->lineCount;
    }
    return chosen;
}

} // namespace flakescope
