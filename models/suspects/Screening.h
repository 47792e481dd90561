#pragma once

// Testing one candidate against the runs of one group.

#include "suspects/CountedRuns.h"
#include "suspects/Suspect.h"

#include <functional>

namespace flakescope {

/// The fewest runs that a group must strike, and that a candidate must share with it.
constexpr uint32_t kFewestHits = 3;

/// Of a group's candidates, only this many of the strongest are tried as a further suspect.
constexpr size_t kMostCandidates = 200;

struct Candidate {
    SuspectKind kind;
    std::string value;
    /// The line at which it shows in a range, kLastLine if it holds without one, or 0 if it does not hold.
    std::function<LineNumber(const LineRange&)> find;
    uint32_t hits = 0; ///< the hits that have it
    double p = 1;
    double alpha = 0;                       ///< the most that p may be
    const ComparedRuns* compared = nullptr; ///< if it was not judged on all of the group's runs
    std::span<const Holder> holders;        ///< if any, then `find` holds just where one of these is inside the range
};

/// Sorts out the candidates of one kind, for one group.
class Screen {
public:
    /// `mostShare` is the largest share of the controls that may have a candidate. `isKnown` says which runs
    /// mayBeSignificant() can ask about; without it, all.
    Screen(const ComparedRuns& compared, double alpha, double mostShare, std::function<bool(uint32_t)> isKnown = {})
        : m_compared(compared), m_alpha(alpha), m_mostShare(mostShare), m_isKnown(std::move(isKnown)),
          m_stride(strideOver(compared.reached->size())) {}

    /// False once so many of the controls have it that it cannot pass. Looks at controls from all over the folder, and
    /// for nearly all candidates at just a few.
    template <typename Find>
    bool mayBeSignificant(uint32_t hits, const Find& find) {
        return sample(hits, find, UINT32_MAX).has_value();
    }
    /// The same, for one that is known of some controls.
    bool mayBeSignificant(uint32_t hits, const Rate& controls) {
        const int64_t most = mostControls(hits);
        return most >= 0 && (controls.hits == 0 || !isHopeless(controls.hits, controls.of, most));
    }
    /// The same by a sample of the controls alone. Its p by that sample, unless it cannot pass.
    std::optional<double> roughP(const Candidate& candidate);

    /// Whether a candidate that all hits have, and no control, would pass.
    bool canAnyPass() { return mostControls(static_cast<uint32_t>(m_compared.hits.size())) >= 0; }

    /// Sets the candidate's p and alpha, and says whether it is significant.
    bool isSignificant(Candidate& candidate);

    /// The same, for one that `controls` of all the controls have.
    bool isSignificant(Candidate& candidate, uint32_t controls);

    /// A step that visits all of `count` positions, spread evenly from the first few on.
    static size_t strideOver(size_t count);

private:
    /// The controls that have it, of at most `limit`. Nothing, once it cannot pass.
    template <typename Find>
    std::optional<Rate> sample(uint32_t hits, const Find& find, uint32_t limit) {
        const int64_t most = mostControls(hits);
        if (most < 0)
            return std::nullopt;
        Rate having;
        while (having.of < limit && (having.of < m_sample.size() || extendSample())) {
            const bool hasIt = find(m_sample[having.of]) != 0;
            having.add(hasIt);
            if (hasIt && isHopeless(having.hits, having.of, most))
                return std::nullopt;
        }
        return having;
    }

    /// With more controls than this, a candidate that `hits` of the hits have does not pass. -1 if it never does.
    int64_t mostControls(uint32_t hits);
    bool extendSample();
    bool isHopeless(uint32_t having, uint32_t seen, int64_t most) const;
    double pOf(uint32_t hits, uint32_t controls) const;

    const ComparedRuns& m_compared;
    double m_alpha;
    double m_mostShare;
    std::function<bool(uint32_t)> m_isKnown;
    size_t m_stride;
    size_t m_steps = 0;
    std::vector<LineRange> m_sample; ///< the known controls that were needed so far
    std::map<uint32_t, int64_t> m_mostControls;
    std::map<std::pair<uint32_t, uint32_t>, double> m_ps; ///< by hits and controls
};

} // namespace flakescope
