#pragma once

#include "suspects/LineIndex.h"
#include "suspects/Screening.h"

namespace flakescope {

/// The search for one group's suspect lines.
struct LineSearch {
    ComparedRuns compared; ///< loses the runs whose logs cannot be read again
    double alpha;
    std::vector<Candidate> passed; ///< they refer to the index, and to `compared`
    std::vector<std::string> caveats;
};

/// Finds the masked lines that come before the incident in a group's hits and rarely in its controls. It has the hits'
/// logs read, and then the others' for as long as any line is still in question.
void searchLines(LineIndex& index, std::span<LineSearch> searches, unsigned jobs, const std::stop_token& stop);

} // namespace flakescope
