#pragma once

// Reading logs that may still be growing.

#include "snapshot/Load.h"

namespace flakescope {

/// As load(), but a log that is still being written is incomplete and stays out of the rates. The command line does
/// not go by this: a CI job may well report on its own open log.
std::shared_ptr<const Collection> loadLive(const std::vector<std::string>& paths, const LoadOptions& options,
                                           const std::stop_token& stop, LoadProgress* progress,
                                           const Collection* previous);

struct Survey {
    uint64_t digest = 0;  ///< changes when a file comes, goes or changes, or its writer is done
    bool differs = false; ///< from what the collection holds
};

/// Looks at the files under the collection's paths, without opening any.
Survey survey(const Collection& collection, const std::vector<std::string>& excludes, const std::stop_token& stop);

} // namespace flakescope
