#pragma once

#include "run/Signal.h"

#include <vector>

namespace flakescope {

/// From "SIGSEGV", "SEGV", "11" or "Segmentation fault", the last in several languages.
std::optional<Signal> parseSignal(std::string_view text);
/// How the C library describes signals. A rule has them as {{signal}}.
std::vector<std::string_view> signalDescriptions();

} // namespace flakescope
