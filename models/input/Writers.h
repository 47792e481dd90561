#pragma once

#include "input/Discovery.h"

namespace flakescope {

enum class Writing : uint8_t {
    No,
    Perhaps, ///< it changed in the last seconds, and its writer may be out of sight: another user's, or on another host
    Yes,     ///< a process has it open for writing, or it is a pipe that has not ended
};

/// For each of the files, whether more is to come. It opens none of them.
std::vector<Writing> findWriters(const std::vector<FoundFile>& files);

} // namespace flakescope
