#pragma once

#include "input/Instructions.h"
#include "input/Prefilter.h"

#include <array>
#include <span>

namespace flakescope {

/// Finds a few dozen literals of any length. They are dealt into eight buckets, and tables say for each of four bytes
/// in a row which buckets it could belong to. This is the Teddy algorithm, as in Hyperscan, but it looks for the part
/// of each literal that logs have least, and not for its end.
class TeddyMatcher {
public:
    static constexpr size_t kMostLiterals = 64;
    static constexpr size_t kWindow = 4;

    struct Tables {
        /// By a byte, the buckets that allow it: eight bits for each byte of the window.
        std::array<uint32_t, 256> allowing{};
        /// For each byte of the window, the same by the byte's low six bits.
        std::array<std::array<uint8_t, 64>, kWindow> allowingLowSix{};
        /// And the buckets that allow no byte with these low, or high, four bits.
        std::array<std::array<uint8_t, 16>, kWindow> barringLow{};
        std::array<std::array<uint8_t, 16>, kWindow> barringHigh{};
    };

    TeddyMatcher(std::span<const Trigger> triggers, Instructions instructions);
    /// Appends, in order.
    void scan(std::string_view text, std::vector<Prefilter::Hit>& hits) const;

private:
    struct Literal {
        uint64_t bytes; ///< some of the eight around its window
        uint64_t mask;
        size_t offset; ///< of its window
        bool isWhole;  ///< those bytes are all that it has
        Trigger trigger;
    };

    void confirm(std::string_view text, size_t at, std::vector<Prefilter::Hit>& hits) const;

    Instructions m_instructions;
    Tables m_tables;
    std::array<std::vector<Literal>, 8> m_buckets;
};

} // namespace flakescope
