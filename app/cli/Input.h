#pragma once

#include "app/cli/Commands.h"
#include "snapshot/Snapshot.h"

namespace flakescope::cli {

/// Loads with progress on a terminal, and warns of each problem. Throws CommandError if nothing could be read.
std::shared_ptr<const Collection> readLogs(const std::vector<std::string>& paths, const InputOptions& options);
/// The filter that --where describes. Warns where it can match nothing.
Filter filterOf(const InputOptions& options, const Collection& collection);
/// Trouble if a given path does not exist, or a given pipe was lost.
ExitStatus statusOf(const Collection& collection);

} // namespace flakescope::cli
