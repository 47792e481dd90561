#pragma once

// Which runs a group's runs are compared with, and how much of each log may be used.

#include "stats/Tally.h"

namespace flakescope {

/// The part of a run's log that came before the blow, or before the place where the blow would have come.
struct Window {
    uint32_t trial;        ///< the run's position among the CountedRuns
    LineNumber process;    ///< where the session began
    LineNumber until;      ///< the first line that may not be used
    bool isOrdered = true; ///< the log names every test before it, and they ran in one process
};

struct Cohort {
    std::vector<Window> hits; ///< by trial
    /// By trial: the runs that got as far. Groups that strike the same tests share it, so it has their hits too.
    std::shared_ptr<const std::vector<Window>> reached;
    std::vector<TestName> victims;
    uint32_t controls = 0; ///< of `reached`, those that are no hit
    bool isOrdered = true; ///< all windows are

    bool isHit(uint32_t trial) const;
    /// The hits, and then the controls.
    std::vector<Window> everyone() const;
};

/// The runs that count, in order, with the tests' attempts indexed.
class CountedRuns {
public:
    CountedRuns(std::span<const AnalysedRun> runs, std::span<const RunId> chosen);

    size_t size() const { return m_ids.size(); }
    RunId idOf(uint32_t trial) const { return m_ids[trial]; }
    uint32_t trialOf(RunId run) const { return m_positions[run.value()]; }
    const AnalysedRun& operator[](uint32_t trial) const { return m_runs[m_ids[trial].value()]; }
    size_t testCount() const { return m_testCount; }

    /// The line at which the test ran inside the window, or 0.
    LineNumber lineOf(TestName test, const Window& window) const;
    /// The trials that ran any of the tests, or may have without saying so.
    size_t countReaching(std::span<const TestName> tests) const;
    Cohort cohortOf(const GroupTally& tally);

private:
    struct Sighting {
        uint32_t trial;
        uint32_t result;
    };
    struct Reached {
        std::shared_ptr<const std::vector<Window>> windows;
        bool isOrdered;
    };

    std::span<const Sighting> sightingsOf(TestName test) const;
    Window windowAt(uint32_t trial, LineNumber line, LineNumber until) const;
    Window windowBefore(uint32_t trial, const Incident& incident) const;
    const Reached& reachedBy(const std::vector<TestName>& victims);
    bool wasCutShort(uint32_t trial) const;

    std::span<const AnalysedRun> m_runs;
    std::vector<RunId> m_ids;
    std::vector<uint32_t> m_positions;
    std::vector<uint32_t> m_starts; ///< of each test's sightings
    std::vector<Sighting> m_sightings;
    size_t m_testCount = 0;
    std::vector<uint32_t> m_nameless; ///< the trials that hide their passes
    std::map<std::vector<uint32_t>, Reached> m_reached;
};

} // namespace flakescope
