#pragma once

#include <cstddef>
#include <string_view>

namespace flakescope::test {

/// Reads any bytes as a rules file, and as a log or an archive whose incidents are then grouped. Throws
/// std::logic_error if the result contradicts itself. Returns the number of runs and problems.
size_t exercise(std::string_view bytes);

} // namespace flakescope::test
