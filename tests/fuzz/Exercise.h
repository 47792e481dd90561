#pragma once

#include <cstddef>
#include <string_view>

namespace flakescope::test {

/// Parts a rules file from the log that it is applied to.
constexpr std::string_view kBeforeLog = "\n--- log\n";

constexpr std::string_view kSomeLog = R"(+ ./kiln_test
[==========] Running 2 tests from 1 test suite.
[ RUN      ] Kiln.Cools
kiln.cc:7: Failure
still warm
[  FAILED  ] Kiln.Cools (1 ms)
[ RUN      ] Kiln.Heats
==41==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000008
    #0 0x55d1c0 in kiln::heat() /src/kiln.cc:12
    #1 0x55d2f4 in Kiln_Heats_Test::TestBody() /src/kiln_test.cc:30
)";

/// Throws std::logic_error unless it holds.
void require(bool holds, const char* what);

struct Exercised {
    size_t runs = 0;
    size_t problems = 0;
    size_t groups = 0;
    size_t selections = 0; ///< incidents whose tests `shrink` could select
};

/// Reads any bytes as a log or an archive, and groups its incidents. Bytes that begin with a valid rules file are
/// applied instead: to what follows kBeforeLog, or else to a small log with a failure and a crash. Throws
/// std::logic_error if the result contradicts itself.
Exercised exercise(std::string_view bytes);

} // namespace flakescope::test
