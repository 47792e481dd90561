#pragma once

// Which runs a group's runs are compared with, and how much of each log may be used.

#include "stats/Tally.h"

#include <functional>

namespace flakescope {

/// The lines of a run's main artifact that came before an incident, or before the place where it would have come.
struct LineRange {
    uint32_t position;      ///< of the run, among the CountedRuns
    LineNumber sessionLine; ///< where the session began
    LineNumber until;       ///< the first line that may not be used
    bool isOrdered = true;  ///< the log names every test before it, and they ran in one process
};

/// A run that has something, and the first line at which it does.
struct Holder {
    uint32_t position;
    LineNumber line;
};

/// The runs that a group struck (its hits), and the others that got as far (its controls).
struct ComparedRuns {
    std::vector<LineRange> hits; ///< by position
    /// By position: the runs that got as far. Groups that strike the same tests share it, so it has their hits too.
    std::shared_ptr<const std::vector<LineRange>> reached;
    std::vector<TestName> victims; ///< the tests that it struck
    uint32_t controls = 0;         ///< of `reached`, those that are no hit
    bool isOrdered = true;         ///< all ranges are

    bool isHit(uint32_t position) const;
    /// The hits, and then the controls.
    std::vector<LineRange> everyone() const;
    void countControls();
    void leaveOut(const std::function<bool(uint32_t position)>& isUnwanted);
};

/// The runs that count, in order, with the tests' attempts indexed.
class CountedRuns {
public:
    CountedRuns(std::span<const AnalysedRun> runs, std::span<const RunId> chosen);

    size_t size() const { return m_ids.size(); }
    RunId idOf(uint32_t position) const { return m_ids[position]; }
    uint32_t positionOf(RunId run) const { return m_positions[run.value()]; }
    const AnalysedRun& operator[](uint32_t position) const { return m_runs[m_ids[position].value()]; }
    size_t testCount() const { return m_testCount; }

    /// The line at which the test ran inside the range, or 0.
    LineNumber lineOf(TestName test, const LineRange& range) const;
    ComparedRuns comparedRunsOf(const GroupTally& tally);

private:
    /// A result's place among those of all runs, laid end to end. It is small, as there can be tens of millions.
    using AttemptRef = uint32_t;
    struct Reached {
        std::shared_ptr<const std::vector<LineRange>> ranges;
        bool isOrdered;
    };

    std::span<const AttemptRef> attemptsAt(TestName test) const;
    /// Those in one run.
    std::span<const AttemptRef> attemptsAt(TestName test, uint32_t position) const;
    TestResult resultOf(AttemptRef attempt, uint32_t position) const {
        return (*this)[position].results[attempt - m_firstAttempts[position]];
    }
    /// Calls `visit` with the position of each run in which the test ran, and with its last attempt there.
    template <typename Visit>
    void visitLastAttempts(TestName test, Visit visit) const;
    LineRange rangeAt(uint32_t position, LineNumber line, LineNumber until) const;
    LineRange rangeBefore(uint32_t position, const Incident& incident) const;
    const Reached& reachedBy(const std::vector<TestName>& victims);
    LineRange wholeOf(uint32_t position) const;
    bool wasCutShort(uint32_t position) const;

    std::span<const AnalysedRun> m_runs;
    std::vector<RunId> m_ids;
    std::vector<uint32_t> m_positions;
    std::vector<uint32_t> m_starts; ///< of each test's attempts
    std::vector<AttemptRef> m_attempts;
    std::vector<AttemptRef> m_firstAttempts{0}; ///< by position, and then the end
    size_t m_testCount = 0;
    std::vector<uint32_t> m_nameless; ///< the runs that hide their passes
    std::vector<bool> m_isCutShort;   ///< these two are by position, and asked for each group
    std::vector<LineRange> m_wholes;
    std::map<std::vector<uint32_t>, Reached> m_reached;
};

} // namespace flakescope
