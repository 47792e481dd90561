#pragma once

#include "input/PipeCopy.h"
#include "run/Artifact.h"

#include <stop_token>

namespace flakescope {

/// The rules file that is picked up from a folder of logs.
constexpr std::string_view kFolderRulesName = "flakescope.json";

struct FoundFile {
    std::string file; ///< to open
    std::string path; ///< to show
    FileStamp stamp;
    std::shared_ptr<const void> keepAlive; ///< for Artifact::keepAlive
    bool isOpenPipe = false;               ///< it is the copy of a pipe that has not ended
};

struct FoundHistory {
    std::string file;
    FileStamp stamp;
    std::string run; ///< the path of the only run that is wanted, from "HISTORY/PATH"; empty for all
};

struct Discovery {
    std::vector<FoundFile> files;        ///< in natural order of their paths, which are distinct
    std::vector<FoundHistory> histories; ///< only those that were given by their own paths
    std::vector<std::string> rulesFiles;
    std::vector<Problem> problems;
};

/// Finds the files under `paths`. A file that is reached twice (by a link, or by two paths) is listed once.
/// Hidden folders such as .git are passed over. A pipe is listed as its PipeCopy.
Discovery discover(const std::vector<std::string>& paths, const std::vector<std::string>& excludes,
                   const std::stop_token& stop, Pipes pipes = Pipes::ReadToEnd, unsigned jobs = 1);

/// Whether a glob matches the path, its base name or one of its folders.
bool isExcluded(const std::string& path, const std::vector<std::string>& excludes);

} // namespace flakescope
