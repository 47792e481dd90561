#pragma once

#include "stats/Rate.h"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace flakescope {

/// One-sided Fisher test: the chance that `higher` has this many of all the hits, or more, if both have one rate.
double fisherP(const Rate& higher, const Rate& lower);

/// The same over several strata, each with a rate of its own: the exact Cochran-Mantel-Haenszel test.
double stratifiedP(std::span<const std::pair<Rate, Rate>> strata);

struct Split {
    uint32_t first = 0; ///< the position of the first try after the change
    Rate before;
    Rate after;
    double p = 1; ///< allows for having picked the best of all splits
};

/// The split of `tries` tries after which the hits are most clearly denser. `hits` has their positions, ascending.
/// Its p is judged by seeded permutation, and only as finely as it takes to compare it with `alpha`.
Split bestSplit(std::span<const uint32_t> hits, uint32_t tries, double alpha);

} // namespace flakescope
