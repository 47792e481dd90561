#pragma once

#include "compare/Comparison.h"
#include "views/charts/Figures.h"
#include "views/charts/RateBars.h"

namespace flakescope {

/// The runs behind one of a change's two rates. They belong to that side's collection.
Pick pickChange(const Comparison& comparison, const RateChange& change, size_t side);

/// A pair of bars for all crashes, and one for each of the first `most` groups. A bar tells `onPick` its side when
/// it is picked, since a Pick does not say whose runs it has.
std::vector<RateBars::Bar> barsOfComparison(const std::shared_ptr<const Comparison>& comparison, size_t most,
                                            const std::function<void(size_t)>& onPick = {});

/// The chart of comparisonDocument().
FigureMaker comparisonFigures(std::shared_ptr<const Comparison> comparison);

} // namespace flakescope
