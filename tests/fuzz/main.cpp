// The libFuzzer target; `./dev fuzz` runs it.

#include "tests/fuzz/Exercise.h"

#include <cstdint>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    flakescope::test::exercise(std::string(data, data + size));
    return 0;
}
