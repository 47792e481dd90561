#include "stats/Verdict.h"

#include "stats/Statistics.h"

#include <array>
#include <cmath>

namespace flakescope {
namespace {

constexpr double kAlpha = 0.05;

bool isUnlikely(double p) {
    return p < kAlpha - 1e-10; // small samples give exactly 5%, and rounding must not decide those
}

uint32_t cleanRunsNeeded(const Rate& before) {
    constexpr uint32_t kMost = 1U << 30;
    const auto suffice = [&](uint32_t runs) { return isUnlikely(fisherP(before, {0, runs})); };
    uint32_t enough = 1;
    while (enough < kMost && !suffice(enough))
        enough *= 2;
    for (uint32_t tooFew = enough / 2; enough - tooFew > 1;) {
        const uint32_t middle = tooFew + (enough - tooFew) / 2;
        (suffice(middle) ? enough : tooFew) = middle;
    }
    return enough;
}

} // namespace

std::string_view nameOf(Verdict verdict) {
    constexpr std::array<std::string_view, 7> kNames{"gone",          "too_few_runs", "rarer", "still_there",
                                                     "more_frequent", "new",          "absent"};
    return kNames.at(static_cast<size_t>(verdict));
}

bool Judgement::isSignificant() const {
    return isUnlikely(p);
}

Judgement judgeChange(const Rate& before, const Rate& after) {
    if (before.hits == 0 && after.hits == 0)
        return {};
    const bool rose = after.value() > before.value();
    Judgement result;
    if (before.of > 0 && after.of > 0)
        result.p = rose ? fisherP(after, before) : fisherP(before, after);
    if (before.hits == 0) {
        result.verdict = Verdict::New;
        return result;
    }
    result.cleanRunsNeeded = cleanRunsNeeded(before);
    if (after.hits == 0)
        result.verdict = result.isSignificant() ? Verdict::Gone : Verdict::TooFewRuns;
    else if (result.isSignificant())
        result.verdict = rose ? Verdict::MoreFrequent : Verdict::Rarer;
    else
        result.verdict = Verdict::StillThere;
    return result;
}

double boundAfterCleanRuns(uint32_t runs) {
    return runs == 0 ? 1 : 1 - std::pow(kAlpha, 1.0 / runs);
}

} // namespace flakescope
