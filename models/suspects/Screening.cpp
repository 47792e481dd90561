#include "suspects/Screening.h"

#include "stats/Statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flakescope {
namespace {

/// Beyond this it is quicker to go through all controls in order.
constexpr uint32_t kSampledControls = 1000;

} // namespace

size_t Screen::strideOver(size_t count) {
    auto stride = static_cast<size_t>(static_cast<double>(count) * 0.618) + 1; // the golden ratio spreads best
    while (count > 0 && std::gcd(stride, count) != 1)
        ++stride;
    return stride;
}

double Screen::pOf(uint32_t hits, uint32_t controls) const {
    const auto missed = static_cast<uint32_t>(m_compared.hits.size()) - hits;
    return fisherP({hits, hits + controls}, {missed, missed + m_compared.controls - controls});
}

int64_t Screen::mostControls(uint32_t hits) {
    const auto [known, isNew] = m_mostControls.try_emplace(hits, -1);
    int64_t& passing = known->second;
    for (auto failing = static_cast<int64_t>(m_compared.controls * m_mostShare) + 1; isNew && failing - passing > 1;) {
        const int64_t middle = (passing + failing) / 2;
        (pOf(hits, static_cast<uint32_t>(middle)) <= m_alpha ? passing : failing) = middle;
    }
    return passing;
}

bool Screen::extendSample() {
    const std::vector<LineRange>& ranges = *m_compared.reached;
    while (m_steps < ranges.size()) {
        const LineRange& range = ranges[m_steps++ * m_stride % ranges.size()];
        if ((!m_isKnown || m_isKnown(range.position)) && !m_compared.isHit(range.position)) {
            m_sample.push_back(range);
            return true;
        }
    }
    return false;
}

bool Screen::isHopeless(uint32_t having, uint32_t seen, int64_t most) const {
    if (having > most)
        return true;
    // Chernoff's bound: one that would just pass is this common in a sample less than once in 1,000 times.
    constexpr double kLogOdds = 7;
    const double allowed = (static_cast<double>(most) + 0.5) / m_compared.controls;
    const double share = static_cast<double>(having) / seen;
    // The divergence is at most this, which spares most of the logarithms.
    if (share <= allowed || seen * (share - allowed) * (share - allowed) <= kLogOdds * allowed * (1 - allowed))
        return false;
    return seen * (share * std::log(share / allowed) +
                   (share < 1 ? (1 - share) * std::log((1 - share) / (1 - allowed)) : 0)) >
           kLogOdds;
}

std::optional<double> Screen::roughP(const Candidate& candidate) {
    const std::optional<Rate> having = sample(candidate.hits, candidate.find, kSampledControls);
    if (!having)
        return std::nullopt;
    const auto missed = static_cast<uint32_t>(m_compared.hits.size()) - candidate.hits;
    return fisherP({candidate.hits, candidate.hits + having->hits}, {missed, missed + having->of - having->hits});
}

bool Screen::isSignificant(Candidate& candidate) {
    if (!sample(candidate.hits, candidate.find, kSampledControls))
        return false;
    const auto hasIt = [&](const LineRange& range) {
        return !m_compared.isHit(range.position) && candidate.find(range) != 0;
    };
    return isSignificant(candidate, static_cast<uint32_t>(std::ranges::count_if(*m_compared.reached, hasIt)));
}

bool Screen::isSignificant(Candidate& candidate, uint32_t controls) {
    const auto [known, isNew] = m_ps.try_emplace({candidate.hits, controls});
    if (isNew)
        known->second = pOf(candidate.hits, controls);
    candidate.p = known->second;
    candidate.alpha = m_alpha;
    return candidate.p <= m_alpha;
}

} // namespace flakescope
