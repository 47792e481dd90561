#pragma once

// Whether a rate changed, by one-sided Fisher tests at 5%.

#include "stats/Rate.h"

#include <optional>

namespace flakescope {

enum class Verdict : uint8_t {
    Gone,       ///< none after, and that is unlikely to be luck
    TooFewRuns, ///< none after, but it could be luck
    Rarer,
    StillThere,
    MoreFrequent,
    New,
    Absent, ///< none on either side, which only the overall crash rate can be
};

/// As in JSON: "too_few_runs".
std::string_view nameOf(Verdict verdict);

struct Judgement {
    Verdict verdict = Verdict::Absent;
    double p = 1;                            ///< in the direction in which the rate moved
    std::optional<uint32_t> cleanRunsNeeded; ///< the total that Gone takes; none without a hit before

    bool isSignificant() const;
};

Judgement judgeChange(const Rate& before, const Rate& after);
/// The rate that so many clean runs rule out, one-sided at 95%: 0.3% for 1,000.
double boundAfterCleanRuns(uint32_t runs);

} // namespace flakescope
