#pragma once

// What a search for conditions has come to, in each form.

#include "experiments/Progress.h"
#include "experiments/amplify/ConditionSearch.h"
#include "report/Document.h"

namespace flakescope {

class JsonPage;

struct SkippedCondition {
    Condition condition;
    std::string reason;
    std::string complaint; ///< what its wrapper printed, if anything
};

struct AmplifyNotes {
    std::vector<std::string> command;
    std::vector<std::string> repeatOptions;
    std::string givenGroup;
    std::vector<SkippedCondition> skipped;
    bool takesStacks = false;
};

Document documentOf(const ConditionSearch& search, const Bugs& bugs, const AmplifyNotes& notes);
void addAmplification(JsonPage& json, const ConditionSearch& search, const Bugs& bugs, const AmplifyNotes& notes);
/// The stage, and the rate under each condition as bars.
Progress progressOf(const ConditionSearch& search);

} // namespace flakescope
