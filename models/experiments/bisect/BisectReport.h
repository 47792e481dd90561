#pragma once

// What a bisection has come to, in each form.

#include "experiments/Progress.h"
#include "experiments/bisect/CulpritSearch.h"
#include "experiments/bisect/Repository.h"
#include "report/Document.h"

namespace flakescope {

class JsonPage;

struct BisectNotes {
    std::string givenGroup;
    std::vector<std::string> otherGroups; ///< the ids of CulpritSearch::otherRises()
    std::string skippedFile;
    bool takesStacks = false;
};

std::string shortHash(std::string_view hash);

Document documentOf(const CulpritSearch& search, const CommitRange& range, const BisectNotes& notes);
void addBisection(JsonPage& json, const CulpritSearch& search, const CommitRange& range);
/// The stage, and the posterior as bars in the order of the history.
Progress progressOf(const CulpritSearch& search, const CommitRange& range);

} // namespace flakescope
