#pragma once

// The report files that one build wrote. See Gather.h for what a part is.

#include "run/AnalysedRun.h"

#include <functional>
#include <span>

namespace flakescope {

/// One report file, or all that a build left in a folder.
struct ReportSet {
    std::string place;             ///< the file's, or the folder's with its slash
    std::vector<size_t> reports;   ///< positions among the parts
    std::vector<size_t> sideFiles; ///< text that was written beside them

    bool isFolder() const { return place.ends_with('/'); }
    bool isBuildFolder() const;
};

/// With its slash.
std::string_view folderOf(std::string_view place);

/// Every report file is in one set.
std::vector<ReportSet> findReportSets(std::span<const AnalysedRun> parts);

/// Whether the sets cannot be of one build, since they ran the same test or on different hosts.
bool areRepetitions(std::span<const AnalysedRun> parts, std::span<const ReportSet> sets);

/// Makes one set of the modules of each build. `holdsLog` tells the folders that are a job's own.
std::vector<ReportSet> joinModules(std::span<const AnalysedRun> parts, std::vector<ReportSet> sets,
                                   const std::function<bool(std::string_view)>& holdsLog);

} // namespace flakescope
