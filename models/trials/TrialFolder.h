#pragma once

#include "trials/TrialLog.h"

#include <filesystem>

namespace flakescope {

/// Hands out new logs, numbered on from those that are there. Several processes can do so in one folder.
class TrialFolder {
public:
    /// Makes the folder if need be. Throws TrialError, as does newLog().
    explicit TrialFolder(const std::string& path);

    TrialLog newLog();
    /// Removes the folders that this object made, as far as they are empty.
    void removeIfUnused() const;

private:
    std::filesystem::path m_path;
    std::vector<std::filesystem::path> m_made; ///< innermost first
    uint64_t m_lastNumber = 0;
};

} // namespace flakescope
