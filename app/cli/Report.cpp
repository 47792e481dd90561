#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "report/JsonReport.h"

namespace flakescope::cli {

ExitStatus report(const ReportOptions& options, const InputOptions& input, const OutputOptions& output) {
    const std::shared_ptr<const Collection> collection = readLogs(options.paths, input);
    const Snapshot snapshot(collection, filterOf(input, *collection));
    const SummaryInput summary{snapshot};
    write({.document = [&](const Extent& extent) { return summaryDocument(summary, extent); },
           .json = [&] { return summaryJson(summary); }},
          output);

    if (statusOf(*collection) != ExitStatus::Ok)
        return ExitStatus::Trouble;
    const Outcome mildest = options.failOn == FailOn::Crash ? Outcome::Crashed : Outcome::Incomplete;
    const bool trips =
        options.failOn && !snapshot.runsWhere([&](const Run& run) { return run.outcome <= mildest; }).empty();
    return trips ? ExitStatus::Tripped : ExitStatus::Ok;
}

} // namespace flakescope::cli
