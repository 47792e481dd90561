#pragma once

#include "analysis/Screening.h"
#include "snapshot/Collection.h"

#include <stop_token>

namespace flakescope {

/// Finds the masked lines that come before the blow in a cohort's hits and rarely in its controls. A run keeps no text,
/// so this reads logs again: the hits', and then the others' for as long as any line is still in question.
class LineCandidates {
public:
    LineCandidates(const Collection& collection, const Trials& trials, unsigned jobs, std::stop_token stop);

    /// For each cohort, those that pass at its alpha. They are valid while this object lives.
    std::vector<std::vector<Candidate>> passing(const std::vector<Cohort>& cohorts, const std::vector<double>& alphas);

private:
    using LineId = uint32_t;

    struct Sighting {
        LineId id;
        LineNumber line; ///< the first in the run
    };

    struct Contender {
        LineId id;
        uint32_t hits;
    };

    void read(std::span<const uint32_t> trials, bool areHits);
    std::vector<Contender> contendersOf(const Cohort& cohort, std::vector<uint32_t>& scratch) const;
    void readControls(const std::vector<Cohort>& cohorts, const std::vector<double>& alphas,
                      std::vector<std::vector<Contender>>& contenders);
    Screen screenOf(const Cohort& cohort, double alpha) const;
    LineNumber find(LineId id, const Window& window) const;
    void fetchTexts(std::map<LineId, std::string>& texts, const std::vector<RunId>& examples) const;

    const Collection& m_collection;
    const Trials& m_trials;
    unsigned m_jobs;
    std::stop_token m_stop;
    std::unordered_map<uint64_t, LineId> m_ids; ///< by hash
    std::vector<uint32_t> m_runCounts;          ///< by id
    std::vector<bool> m_isWanted;               ///< by id: whether its sightings in controls are kept
    size_t m_testable = 0;                      ///< lines that enough runs have: the number of tests to correct for
    size_t m_mostPerRun = 0;
    std::vector<std::vector<Sighting>> m_sightings; ///< by trial, then by id
    bool m_hasLostLogs = false;
    std::vector<bool> m_isRead; ///< by trial
};

} // namespace flakescope
