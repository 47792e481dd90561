#include "stats/Statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <unordered_set>

namespace flakescope {
namespace {

double logChoose(double n, double k) {
    int sign = 0; // std::lgamma writes to a global
    return ::lgamma_r(n + 1, &sign) - ::lgamma_r(k + 1, &sign) - ::lgamma_r(n - k + 1, &sign);
}

/// How the hits of two samples can fall between them.
class Hypergeometric {
public:
    Hypergeometric(const Rate& first, const Rate& second)
        : m_first(first.of), m_second(second.of), m_hits(first.hits + second.hits),
          m_logAll(logChoose(m_first + m_second, m_hits)) {}

    uint32_t least() const { return m_hits - std::min(m_hits, m_second); }
    uint32_t most() const { return std::min(m_hits, m_first); }
    double chanceOf(uint32_t inFirst) const {
        return std::exp(logChoose(m_first, inFirst) + logChoose(m_second, m_hits - inFirst) - m_logAll);
    }
    double mean() const { return static_cast<double>(m_hits) * m_first / std::max(m_first + m_second, 1U); }

private:
    uint32_t m_first;
    uint32_t m_second;
    uint32_t m_hits;
    double m_logAll;
};

/// The logarithm of the likelihood of hits among tries, at the rate that fits them best.
class Likelihoods {
public:
    /// It is quicker for up to `mostTries`.
    explicit Likelihoods(uint32_t mostTries = 0) {
        for (uint32_t count = 0; count <= mostTries; ++count)
            m_terms.push_back(termOf(count));
    }

    double operator()(size_t hits, size_t tries) const { return termOf(hits) + termOf(tries - hits) - termOf(tries); }

private:
    double termOf(size_t count) const {
        const auto real = static_cast<double>(count);
        return count < m_terms.size() ? m_terms[count] : real * std::log(std::max(real, 1.0));
    }

    std::vector<double> m_terms;
};

/// The best split starts at a hit. Returns its likelihood and how many hits come before it.
std::pair<double, uint32_t> scanSplits(std::span<const uint32_t> hits, uint32_t tries,
                                       const Likelihoods& logLikelihood) {
    std::pair<double, uint32_t> best{-INFINITY, 0};
    for (uint32_t before = 0; before < hits.size(); ++before) {
        const size_t after = hits.size() - before;
        if (hits[before] == 0 || after * hits[before] <= size_t{before} * (tries - hits[before]))
            continue;
        best =
            std::max(best, {logLikelihood(before, hits[before]) + logLikelihood(after, tries - hits[before]), before});
    }
    return best;
}

/// Floyd's sampling, without std's distributions, whose results differ between libraries.
void drawPositions(std::vector<uint32_t>& positions, uint32_t tries, std::mt19937_64& random,
                   std::vector<bool>& taken) {
    auto top = static_cast<uint32_t>(tries - positions.size());
    for (uint32_t& position : positions) {
        const auto drawn = static_cast<uint32_t>(random() % (top + 1));
        position = taken[drawn] ? top : drawn;
        taken[position] = true;
        ++top;
    }
    for (const uint32_t position : positions)
        taken[position] = false;
    std::ranges::sort(positions);
}

} // namespace

double fisherP(const Rate& higher, const Rate& lower) {
    const Hypergeometric spread(higher, lower);
    // The shorter tail is summed, from its large end, until the terms no longer matter.
    const bool isAboveMean = higher.hits > spread.mean();
    double sum = 0;
    for (int64_t hits = int64_t{higher.hits} - (isAboveMean ? 0 : 1); hits >= spread.least() && hits <= spread.most();
         hits += isAboveMean ? 1 : -1) {
        const double term = spread.chanceOf(static_cast<uint32_t>(hits));
        sum += term;
        if (term <= sum * 1e-17)
            break;
    }
    return std::clamp(isAboveMean ? sum : 1 - sum, 0.0, 1.0);
}

double stratifiedP(std::span<const std::pair<Rate, Rate>> strata) {
    std::vector<double> chances{1}; // of each total, counted from the least possible
    size_t observed = 0;
    for (const auto& [higher, lower] : strata) {
        const Hypergeometric spread(higher, lower);
        std::vector<double> next(chances.size() + spread.most() - spread.least());
        for (uint32_t hits = spread.least(); hits <= spread.most(); ++hits) {
            const double chance = spread.chanceOf(hits);
            for (size_t i = 0; chance > 1e-30 && i < chances.size(); ++i)
                next[i + hits - spread.least()] += chances[i] * chance;
        }
        chances = std::move(next);
        observed += higher.hits - spread.least();
    }
    return std::min(std::accumulate(chances.begin() + static_cast<ptrdiff_t>(observed), chances.end(), 0.0), 1.0);
}

Split bestSplit(std::span<const uint32_t> hits, uint32_t tries, double alpha) {
    const auto [likelihood, before] = scanSplits(hits, tries, Likelihoods());
    if (std::isinf(likelihood))
        return {};
    Split split{
        hits[before], {before, hits[before]}, {static_cast<uint32_t>(hits.size()) - before, tries - hits[before]}};
    // Most cases are plain without permuting: not even one test would pass, or all `tries` of them would.
    const double single = fisherP(split.after, split.before);
    split.p = std::min(single * tries, 1.0);
    if (single > alpha || split.p <= alpha)
        return split;

    constexpr int kExceedancesToFail = 10;
    const auto rounds = static_cast<int>(std::min(kExceedancesToFail / alpha, 1e6));
    if (1.0 / (rounds + 1) > alpha) // not even a split that no permutation matches would pass
        return split;
    std::mt19937_64 random(hits.size() * 1'000'003 + tries);
    std::vector<uint32_t> drawn(hits.size());
    std::vector<bool> taken(tries);
    const Likelihoods likelihoods(tries);
    int exceedances = 0;
    int round = 0;
    for (; round < rounds && exceedances < kExceedancesToFail; ++round) {
        drawPositions(drawn, tries, random, taken);
        exceedances += scanSplits(drawn, tries, likelihoods).first >= likelihood - 1e-9 ? 1 : 0;
    }
    split.p = (exceedances + 1.0) / (round + 1.0);
    return split;
}

} // namespace flakescope
