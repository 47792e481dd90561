#pragma once

#include "run/Time.h"

namespace flakescope {

/// Finds a date in a path, with its time and zone if it has them, and takes it out.
std::optional<Timestamp> takeTime(std::string& path);

} // namespace flakescope
