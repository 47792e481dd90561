#include "views/charts/Figures.h"

#include "views/charts/OutcomeBar.h"
#include "views/charts/RateBars.h"
#include "views/charts/TimelineChart.h"

namespace flakescope {

FigureMaker summaryFigures(SharedSnapshot snapshot, const Suspects* suspects) {
    return [snapshot = std::move(snapshot), suspects](Figure figure) -> std::unique_ptr<Chart> {
        if (snapshot->runs().empty())
            return nullptr;
        switch (figure) {
        case Figure::Outcomes:
            return std::make_unique<OutcomeBar>(snapshot);
        case Figure::Timeline: {
            const FacetInfo* const variant = snapshot->collection().facetNamed(facets::kVariant);
            const bool hasLanes = variant && variant->values.size() <= 4;
            auto data = std::make_shared<TimelineData>(
                timelineOfRuns(snapshot, ColourBy::Outcome, hasLanes ? variant->name : ""));
            if (suspects)
                data->flagOnsets(*snapshot, *suspects);
            return std::make_unique<TimelineChart>(std::move(data));
        }
        case Figure::FlakeRates: {
            constexpr size_t kMostBars = 15; // the table below has the rest
            return std::make_unique<RateBars>(barsOfTests(
                snapshot, std::make_shared<TestRows>(listTests(snapshot->tests(), false, {})), {}, kMostBars));
        }
        default:
            return nullptr;
        }
    };
}

} // namespace flakescope
