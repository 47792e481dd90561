#include "suspects/Choice.h"

#include "stats/Statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace flakescope {
namespace {

/// A group's hits and controls, sorted by which of the suspects named so far hold in them.
class Strata {
public:
    Strata(const CountedRuns& counted, const ComparedRuns& compared, const std::vector<const Candidate*>& named)
        : m_counted(counted), m_compared(compared), m_ranges(compared.everyone()), m_indexes(counted.size(), kNone),
          m_strata(m_ranges.size()),
          m_totals{{static_cast<uint32_t>(compared.hits.size()), static_cast<uint32_t>(m_ranges.size())}} {
        for (uint32_t i = 0; i < m_ranges.size(); ++i)
            m_indexes[m_ranges[i].position] = i;
        for (const Candidate* candidate : named)
            split(linesOf(*candidate));
    }

    /// The line search has a copy of its own, which mostly stays the same.
    bool areOf(const ComparedRuns& compared) const {
        return compared.reached == m_compared.reached && compared.hits.size() == m_compared.hits.size();
    }

    /// Runs are compared only with those of the same stratum.
    double pOf(const Candidate& candidate) const {
        std::vector<Rate> with(m_totals.size());
        forEachHolding(candidate, [&](size_t i, LineNumber /*line*/) { with[m_strata[i]].add(isHit(i)); });
        std::vector<std::pair<Rate, Rate>> tables;
        for (size_t stratum = 0; stratum < with.size(); ++stratum) {
            if (const Rate& all = m_totals[stratum]; all.of > 0)
                tables.emplace_back(with[stratum], Rate{all.hits - with[stratum].hits, all.of - with[stratum].of});
        }
        return stratifiedP(tables);
    }

    /// Makes a suspect of it, and splits each stratum by it.
    Suspect name(const Candidate& candidate) {
        const std::vector<LineNumber> lines = linesOf(candidate);
        split(lines);
        Suspect suspect{.kind = candidate.kind, .value = candidate.value, .p = candidate.p};
        suspect.runsWithout.reserve(static_cast<size_t>(std::ranges::count(lines, 0)));
        for (size_t i = 0; i < lines.size(); ++i) {
            (lines[i] != 0 ? suspect.with : suspect.without).add(isHit(i));
            (lines[i] != 0 ? suspect.runsWith : suspect.runsWithout)
                .push_back({m_counted.idOf(m_ranges[i].position), {.line = lines[i] == kLastLine ? 0 : lines[i]}});
        }
        return suspect;
    }

private:
    static constexpr uint32_t kNone = UINT32_MAX;

    bool isHit(size_t index) const { return index < m_compared.hits.size(); }

    template <typename Visit>
    void forEachHolding(const Candidate& candidate, const Visit& visit) const {
        for (const auto& [position, line] : candidate.holders) {
            if (const uint32_t i = m_indexes[position]; i != kNone && line < m_ranges[i].until)
                visit(i, line);
        }
        for (size_t i = 0; candidate.holders.empty() && i < m_ranges.size(); ++i) {
            if (const LineNumber line = candidate.find(m_ranges[i]); line != 0)
                visit(i, line);
        }
    }

    std::vector<LineNumber> linesOf(const Candidate& candidate) const {
        std::vector<LineNumber> lines(m_ranges.size());
        forEachHolding(candidate, [&](size_t i, LineNumber line) { lines[i] = line; });
        return lines;
    }

    void split(const std::vector<LineNumber>& lines) {
        m_totals.assign(2 * m_totals.size(), {});
        for (size_t i = 0; i < lines.size(); ++i) {
            m_strata[i] = 2 * m_strata[i] + (lines[i] != 0 ? 1 : 0);
            m_totals[m_strata[i]].add(isHit(i));
        }
    }

    const CountedRuns& m_counted;
    const ComparedRuns& m_compared;
    std::vector<LineRange> m_ranges;
    std::vector<uint32_t> m_indexes; ///< in m_ranges, by position
    std::vector<uint32_t> m_strata;  ///< of each range: a bit for each suspect
    std::vector<Rate> m_totals;      ///< by stratum
};

} // namespace

GroupSuspects chooseSuspects(const CountedRuns& counted, const ComparedRuns& compared,
                             const std::vector<Candidate>& candidates, bool orderIsOnlyByName) {
    constexpr size_t kMostSuspects = 5;
    if (candidates.empty())
        return {};
    // Equal counts give equal p only up to rounding.
    const auto strength = [](const Candidate& candidate) {
        return std::pair(std::round(std::log(candidate.p + 1e-300) * 1e6), rankOf(candidate.kind));
    };
    std::vector<std::tuple<std::pair<double, int>, LineNumber, std::string_view, const Candidate*>> ranked;
    ranked.reserve(candidates.size());
    for (const Candidate& one : candidates)
        ranked.emplace_back(strength(one), one.find(compared.hits[0]), one.value, &one);
    std::ranges::sort(ranked);
    std::vector<const Candidate*> named;
    std::optional<Strata> strata;
    bool hasMore = false;
    GroupSuspects found;
    for (size_t i = 0; i < ranked.size(); ++i) {
        const Candidate& candidate = *std::get<const Candidate*>(ranked[i]);
        const bool standsAlone = candidate.kind == SuspectKind::Onset && !orderIsOnlyByName;
        if (!standsAlone && (i >= kMostCandidates || hasMore))
            continue;
        if (const ComparedRuns& own = candidate.compared ? *candidate.compared : compared;
            !strata || !strata->areOf(own))
            strata.emplace(counted, own, named);
        if (!named.empty() && !standsAlone && strata->pOf(candidate) > candidate.alpha)
            continue;
        if (!standsAlone && named.size() >= kMostSuspects) {
            hasMore = true;
            continue;
        }
        named.push_back(&candidate);
        found.suspects.push_back(strata->name(candidate));
    }
    if (hasMore)
        found.caveats.push_back(
            fmt::format("A group has more than {} suspects; only the strongest are named.", kMostSuspects));
    else if (candidates.size() > kMostCandidates)
        found.caveats.push_back(
            fmt::format("Only the strongest {} candidates were tried as a further suspect.", kMostCandidates));
    return found;
}

} // namespace flakescope
