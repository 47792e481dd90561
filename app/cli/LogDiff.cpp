#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "report/LogDiffReport.h"
#include "text/Strings.h"

#include <algorithm>
#include <filesystem>
#include <future>

namespace flakescope::cli {
namespace {

namespace fs = std::filesystem;

void checkIsOneRun(const Collection& collection, const std::string& log) {
    warnOfProblems(collection);
    if (collection.runs.empty())
        throw CommandError("no log could be read from " + log);
    if (collection.runs[0].isRecorded())
        throw CommandError(log + ": a history keeps few lines, and logdiff needs the whole log");
    if (collection.runs.size() > 1)
        throw CommandError(log + " holds " + counted(collection.runs.size(), "run") + "; logdiff takes one");
}

/// The same run among the others, where it has the facets that their paths give, and their folder's rules.
std::optional<RunId> findAmong(const Collection& others, const Run& run) {
    const Artifact& wanted = *run.artifacts[0];
    for (size_t i = 0; i < others.runs.size(); ++i) {
        const Artifact& artifact = *others.runs[i].artifacts[0];
        std::error_code ignored;
        if (artifact.stamp == wanted.stamp && artifact.member == wanted.member && !others.runs[i].isSplitOff() &&
            fs::equivalent(artifact.file, wanted.file, ignored))
            return RunId(i);
    }
    return std::nullopt;
}

} // namespace

ExitStatus logDiff(const LogDiffArguments& arguments, const InputOptions& input, const OutputOptions& output) {
    if (arguments.log == "-" && std::ranges::count(arguments.paths, "-") > 0)
        throw CommandError("standard input can be only one of the logs");
    checkOverwritesNoInput(output, {arguments.log}, input);
    checkOverwritesNoInput(output, arguments.paths, input);
    // The bad log is read whole, whatever options narrow the others, and without the progress that they show.
    const LoadOptions whole =
        loadOptionsOf({.rulesFiles = input.rulesFiles, .symbols = input.symbols, .jobs = input.jobs});
    auto loading = std::async(input.jobs == 1 ? std::launch::deferred : std::launch::async,
                              [&] { return load({arguments.log}, whole); });
    const std::shared_ptr<const Collection> others = readLogs(arguments.paths, input);
    const std::shared_ptr<const Collection> alone = loading.get();
    checkIsOneRun(*alone, arguments.log);
    const std::optional<RunId> among = findAmong(*others, alone->runs[0]);
    const RunOf bad = among ? RunOf{*others, *among} : RunOf{*alone, RunId(0)};

    const Snapshot admitted(others, filterOf(input, *others));
    const LogDiff diff = diffLog(bad, *others, admitted.runs(), {.jobs = input.jobs}).value_or(LogDiff());
    if (diff.passingRuns == 0 && std::ranges::any_of(others->runs, &AnalysedRun::isRecorded))
        throw CommandError("there is no log of a passing run to compare with in " + join(arguments.paths, ", ") +
                           "; a history keeps no lines of those");
    if (diff.passingRuns == 0)
        throw CommandError("there is no passing run to compare with in " + join(arguments.paths, ", ") +
                           "; `flakescope-cli report` shows how each run there ended");
    if (diff.baseline.empty())
        throw CommandError((diff.isLogLost ? arguments.log : "each passing log") + " changed while it was read");
    write({.document = [&](const Extent& extent) { return logDiffDocument(diff, bad.run(), *others, extent); },
           .json = [&] { return logDiffJson(diff, bad.run(), *others); }},
          output);
    return statusOf(*others);
}

} // namespace flakescope::cli
