// The libFuzzer target; `./dev fuzz` runs it.

#include "tests/fuzz/Exercise.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    flakescope::test::exercise({static_cast<const char*>(static_cast<const void*>(data)), size});
    return 0;
}
