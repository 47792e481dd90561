#pragma once

#include <cstdint>
#include <vector>

namespace flakescope {

/// What the loops over all bytes of a log are written in.
enum class Instructions : uint8_t { Plain, Avx2, Avx512 };

/// Those that this processor has, the quickest last.
inline std::vector<Instructions> availableInstructions() {
    std::vector<Instructions> all{Instructions::Plain};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        all.push_back(Instructions::Avx2);
    if (all.size() > 1 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi"))
        all.push_back(Instructions::Avx512);
#endif
    return all;
}

inline Instructions quickestInstructions() {
    static const Instructions quickest = availableInstructions().back();
    return quickest;
}

} // namespace flakescope
