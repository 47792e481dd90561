// The libFuzzer target; `./dev fuzz` runs it.

#include "tests/fuzz/Exercise.h"
#include "tests/fuzz/OtherInput.h"

#include <cstdint>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string bytes(data, data + size);
    if (!flakescope::test::exerciseOtherInput(bytes).has_value())
        flakescope::test::exercise(bytes);
    return 0;
}
