#pragma once

#include <cstddef>
#include <string_view>

namespace flakescope::test {

/// Parts a rules file from the log that it is applied to.
constexpr std::string_view kBeforeLog = "\n--- log\n";

struct Exercised {
    size_t runs = 0;
    size_t problems = 0;
    size_t groups = 0;
};

/// Reads any bytes as a log or an archive, and groups its incidents. Bytes that begin with a valid rules file are
/// applied instead: to what follows kBeforeLog, or else to a small log with a failure and a crash. Throws
/// std::logic_error if the result contradicts itself.
Exercised exercise(std::string_view bytes);

} // namespace flakescope::test
