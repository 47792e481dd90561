#include "views/charts/ComparisonBars.h"

#include "formats/TestNames.h"
#include "report/ComparisonReport.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

/// The verdict goes beside the first bar, and what is still missing below it.
std::string noteOn(const RateChange& change, size_t side) {
    const Judgement& judgement = change.judgement;
    if (side == kBefore)
        return verdictWord(judgement.verdict);
    if (judgement.verdict != Verdict::TooFewRuns)
        return {};
    return change.cleanRuns == 0 && change.victims > 0 ? "no longer ran"
                                                       : withCommas(judgement.cleanRunsNeeded.value_or(0)) + " needed";
}

} // namespace

Pick pickChange(const Comparison& comparison, const RateChange& change, size_t side) {
    const Rate& rate = change.sides[side].rate;
    const std::string test(shortTestName(change.onlyTest));
    std::string label = rate.hits > 0 ? "with " + change.title : "without " + change.title;
    if (change.id.empty())
        label = rate.hits > 0 ? "that crashed" : "that did not crash";
    else if (rate.hits == 0 && !test.empty())
        label = rate.of == 0 ? "that did not reach " + test : "that reached " + test + ' ' + label;
    return {.runs = comparison.runsBehind(change, side), .label = label + " (" + comparison.names[side] + ')'};
}

std::vector<RateBars::Bar> barsOfComparison(const std::shared_ptr<const Comparison>& comparison, size_t most,
                                            const std::function<void(size_t)>& onPick) {
    std::vector<RateBars::Bar> bars;
    for (size_t row = 0; row <= std::min(comparison->groups.size(), most); ++row) {
        const RateChange* const change = row == 0 ? &comparison->crashes : &comparison->groups[row - 1];
        for (const size_t side : {kBefore, kAfter}) {
            const Rate& rate = change->sides[side].rate;
            bars.push_back({side == kBefore ? change->title : "",
                            comparison->facet.empty() ? std::string(sideWord(side))
                                                      : comparison->names[side].substr(comparison->facet.size() + 1),
                            rate,
                            {{change->kind == IncidentKind::Crash ? Status::Crashed : Status::Failed, rate.hits}},
                            noteOn(*change, side),
                            [comparison, change, side, onPick] {
                                if (onPick)
                                    onPick(side);
                                return pickChange(*comparison, *change, side);
                            }});
        }
    }
    return bars;
}

FigureMaker comparisonFigures(std::shared_ptr<const Comparison> comparison) {
    return [comparison = std::move(comparison)](Figure figure) -> std::unique_ptr<Chart> {
        constexpr size_t kMostGroups = 12; // the text below has the rest
        return figure == Figure::Comparison ? std::make_unique<RateBars>(barsOfComparison(comparison, kMostGroups))
                                            : nullptr;
    };
}

} // namespace flakescope
