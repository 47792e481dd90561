#pragma once

// What test runners print themselves, as against what the programs under test print.

#include "run/Run.h"

namespace flakescope {

/// Whether a masked line is a runner's progress or a heading, which tell of failures without causing any.
bool isRunnersOwnLine(std::string_view masked);

/// What the test itself printed on the line on which `result` began. Mostly nothing.
std::string_view outputOnFirstLine(const TestResult& result, std::string_view line);

/// A runner that names only its failures prints up to this many lines of headings before the first.
constexpr LineNumber kLinesOfHeadings = 8;

} // namespace flakescope
