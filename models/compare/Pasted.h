#pragma once

#include "compare/BacktraceDiff.h"

namespace flakescope {

/// The crash or failure in a piece of a log, or a bare stack with no header: native, JVM, or Python in either order.
/// Empty if the text has none. It is read by the rules of `known`, which may be null. Its run has no source.
DiffSide readPasted(std::string_view text, const Collection* known);

} // namespace flakescope
