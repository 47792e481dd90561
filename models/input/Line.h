#pragma once

#include "run/Ids.h"

#include <string_view>

namespace flakescope {

/// A line as the program printed it: no prefixes, escapes or trailing space, and never blank.
/// The views last only for the call that is given the line.
struct Line {
    std::string_view text;
    LineNumber number = 0;
    std::string_view stream; ///< the tag of the process that wrote it (a rank, a test's number, a container), if any
    std::string_view stamp;  ///< the time in its prefix, if any: an ISO time or a clock
};

} // namespace flakescope
