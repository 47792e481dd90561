#pragma once

// The candidates that the runs themselves give: facets, earlier tests and an onset. Each function returns those that
// pass, at a chance of `alpha` that any does by luck.

#include "suspects/Screening.h"

#include <map>

namespace flakescope {

/// The facet values that could set runs apart. Those that mark the very same runs count as one.
class FacetCandidates {
public:
    explicit FacetCandidates(const CountedRuns& counted);
    bool isEmpty() const { return m_values.empty(); }
    std::vector<Candidate> significant(const ComparedRuns& compared, double alpha) const;

private:
    const CountedRuns& m_counted;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<uint32_t>> m_values; ///< with their runs
};

std::vector<Candidate> significantTests(const CountedRuns& counted, const ComparedRuns& compared, double alpha);
std::vector<Candidate> significantOnset(const CountedRuns& counted, const ComparedRuns& compared, double alpha);

} // namespace flakescope
