#pragma once

#include "app/cli/Commands.h"
#include "compare/BacktraceDiff.h"
#include "snapshot/Load.h"
#include "snapshot/Snapshot.h"

namespace flakescope::cli {

/// Throws RulesError.
LoadOptions loadOptionsOf(const InputOptions& options);
void warnOfProblems(const Collection& collection);
/// Loads with progress on a terminal, and warns of each problem. Throws CommandError if nothing could be read.
std::shared_ptr<const Collection> readLogs(const std::vector<std::string>& paths, const InputOptions& options);
/// Complaints that list what there is instead.
std::string noSuchFacet(const Collection& collection, std::string_view name);
std::string noSuchValue(const FacetInfo& facet, std::string_view value);
/// The filter that --where describes. Warns where it can match nothing.
Filter filterOf(const InputOptions& options, const Collection& collection);
/// Trouble if a given path does not exist, or a given pipe was lost.
ExitStatus statusOf(const Collection& collection);

struct Place {
    std::string path;
    LineNumber line = 0;
};

/// Of LOG or LOG:LINE. A file that really has a name like "job:12" is taken as it is. Throws CommandError.
Place placeOf(const std::string& argument);
/// The incident at that place of the log. Throws CommandError if there is none.
DiffSide sideOf(const Place& place, const std::shared_ptr<const Collection>& log);

} // namespace flakescope::cli
