#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "report/DiffReport.h"
#include "text/Strings.h"

namespace flakescope::cli {
namespace {

void checkNamesOneRun(const Place& place, const Collection& log) {
    if (log.runs.size() < 2 || !log.runs[0].isRecorded())
        return;
    const auto bad = std::ranges::find_if(log.runs, [](const Run& run) { return !run.incidents.empty(); });
    if (bad != log.runs.end())
        throw CommandError(place.path + " holds " + counted(log.runs.size(), "run") + "; name one, as in " +
                           bad->artifacts[0]->file + '/' + bad->path);
}

} // namespace

ExitStatus diff(const DiffOptions& options, const InputOptions& input, const OutputOptions& output) {
    const Place left = placeOf(options.left);
    const Place right = placeOf(options.right);
    checkOverwritesNoInput(output, {left.path, right.path}, input);
    const std::shared_ptr<const Collection> leftLog = readLogs({left.path}, input);
    const std::shared_ptr<const Collection> rightLog =
        right.path == left.path ? leftLog : readLogs({right.path}, input);
    checkNamesOneRun(left, *leftLog);
    checkNamesOneRun(right, *rightLog);
    const BacktraceDiff result = compareSides({sideOf(left, leftLog), sideOf(right, rightLog)}, *leftLog,
                                              {options.addresses, options.paths, options.lines});
    write({.document = [&](const Extent& extent) { return diffDocument(result, extent); },
           .json = [&] { return diffJson(result); }},
          output);
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
