#include "history/Prune.h"
#include "app/cli/Commands.h"
#include "text/Strings.h"
#include "trends/Since.h"

#include <fmt/core.h>

namespace flakescope::cli {
namespace {

Time pruningLimitOf(const PruneArguments& arguments) {
    if (arguments.keptDays)
        return std::chrono::floor<Duration>(std::chrono::system_clock::now()) - std::chrono::days(*arguments.keptDays);
    const std::optional<Time> limit = parseDateOrTime(arguments.before);
    if (!limit)
        throw CommandError("--before: \"" + arguments.before +
                           "\" is not a date such as 2031-05-06 or 2031-05-06T07:08:09");
    return *limit;
}

} // namespace

ExitStatus prune(const PruneArguments& arguments) {
    const Pruning done = pruneHistory(arguments.history, pruningLimitOf(arguments));
    fmt::print("Removed {} from {} and kept {}; it went from {} kB to {} kB.\n", counted(done.removed, "run"),
               printable(arguments.history), withCommas(done.kept), withCommas(done.bytesBefore / 1000),
               withCommas(done.bytesAfter / 1000));
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
