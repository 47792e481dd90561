#pragma once

#include "input/Prefilter.h"

#include <array>

namespace flakescope {

/// Finds a few dozen literals that are too short for a LongLiteralMatcher, on x86 processors with AVX2. They are dealt
/// into eight buckets, and tables say for each of four bytes in a row which buckets it could belong to. This is the
/// Teddy algorithm, as in Vectorscan, but it looks for the part of each literal that logs have least, and not for its
/// end.
class ShortLiteralMatcher {
public:
    static constexpr size_t kLongest = 8;
    static constexpr size_t kMostLiterals = 64;
    static constexpr size_t kWindow = 4;

    enum class Instructions : uint8_t { Avx2, Avx512 };
    /// Those that this processor has, the quickest last.
    static std::vector<Instructions> available();

    /// For each byte of the window, the buckets by the byte's low four bits, its high four, and its low six.
    struct Tables {
        std::array<std::array<uint8_t, 16>, kWindow> low{};
        std::array<std::array<uint8_t, 16>, kWindow> high{};
        std::array<std::array<uint8_t, 64>, kWindow> lowSix{};
    };

    /// Each literal has from 1 to kLongest bytes, none of them NUL. Case always matters.
    ShortLiteralMatcher(const std::vector<Trigger>& triggers, Instructions instructions);
    /// Appends, in order.
    void scan(std::string_view text, std::vector<Prefilter::Hit>& hits) const;

private:
    struct Literal {
        uint64_t bytes;
        uint64_t mask;
        size_t offset; ///< of its window
        Interest interest;
    };

    void confirm(std::string_view text, size_t at, std::vector<Prefilter::Hit>& hits) const;

    Instructions m_instructions;
    Tables m_tables;
    std::array<std::vector<Literal>, 8> m_buckets;
};

} // namespace flakescope
