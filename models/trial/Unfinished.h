#pragma once

// The values of Run::notCounted that come from the log alone, and not from the logs beside it.

#include <string_view>

namespace flakescope {

constexpr std::string_view kCutShort = "its trial has not run to its end";
constexpr std::string_view kBeingWritten = "it is still being written";

} // namespace flakescope
