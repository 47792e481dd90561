#include "assemble/Passes.h"

#include "assemble/Blame.h"
#include "assemble/Classify.h"

namespace flakescope {

Conclusions conclude(const ParsedLog& log, NameCache& names, const RuleList& errorRules) {
    Conclusions result{findDuplicates(log)};
    result.sessions = followSessions(log, result.duplicates);
    result.merged = mergeReports(log, result.duplicates, result.sessions);
    MergedReports& reports = result.merged.reports;
    reports = blameTests(log, classify(log, std::move(reports)), names);
    result.steps = followSteps(log, result.merged.outcomes);
    result.errors = findErrors(log, result.steps, reports, errorRules);
    return result;
}

} // namespace flakescope
