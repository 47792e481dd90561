#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "report/DiffReport.h"
#include "text/Strings.h"

#include <algorithm>
#include <filesystem>

namespace flakescope::cli {
namespace {

struct Place {
    std::string path;
    LineNumber line = 0;
};

/// A file that really has a name like "job:12" is taken as it is.
Place placeOf(const std::string& argument) {
    const std::string_view digits = afterLast(argument, ":");
    std::error_code ignored;
    if (digits.empty() || digits == argument || !std::ranges::all_of(digits, isDigit) ||
        std::filesystem::exists(argument, ignored))
        return {argument};
    if (toCount(digits) == 0)
        throw CommandError(argument + ": there is no such line; lines count from 1");
    return {argument.substr(0, argument.size() - digits.size() - 1), toCount(digits)};
}

DiffSide sideOf(const Place& place, const std::shared_ptr<const Collection>& log) {
    DiffSide side = sideAt(log, place.line, place.path);
    if (!side)
        throw CommandError(place.path + " has no crash or failure" +
                           (place.line == 0 ? "" : " at line " + std::to_string(place.line)));
    return side;
}

} // namespace

ExitStatus diff(const DiffOptions& options, const InputOptions& input, const OutputOptions& output) {
    const Place left = placeOf(options.left);
    const Place right = placeOf(options.right);
    const std::shared_ptr<const Collection> leftLog = readLogs({left.path}, input);
    const std::shared_ptr<const Collection> rightLog =
        right.path == left.path ? leftLog : readLogs({right.path}, input);
    const BacktraceDiff result = compareSides({sideOf(left, leftLog), sideOf(right, rightLog)}, *leftLog,
                                              {options.addresses, options.paths, options.lines});
    write({.document = [&](const Extent& extent) { return diffDocument(result, extent); },
           .json = [&] { return diffJson(result); }},
          output);
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
