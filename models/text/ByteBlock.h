#pragma once

// Looking at sixteen bytes at a time, for the code that runs on every line.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace flakescope {

static_assert(std::endian::native == std::endian::little);

/// Its operators work on each byte; a comparison gives 0 or -1 in each.
using ByteBlock [[gnu::vector_size(16)]] = signed char;

template <typename Value>
Value loadAt(const char* bytes) {
    Value value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Bit i is set where the comparison holds for byte i.
inline uint32_t bitsOf(ByteBlock comparison) {
#ifdef __SSE2__
    return static_cast<uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(comparison)));
#else
    uint32_t bits = 0;
    for (size_t i = 0; i < sizeof(ByteBlock); ++i)
        bits |= static_cast<uint32_t>(comparison[i] & 1) << i;
    return bits;
#endif
}

/// For eight bits, the places of those that are set: one in each byte, the lowest first.
inline constexpr auto kPlacesOfBits = [] {
    std::array<uint64_t, 256> places{};
    for (unsigned bits = 0; bits < places.size(); ++bits) {
        for (unsigned place = 8; place-- > 0;) {
            if ((bits >> place & 1) != 0)
                places[bits] = places[bits] << 8 | place;
        }
    }
    return places;
}();

/// Where the first of the bytes stands from `at` on, or the size of the text.
template <char... Bytes>
inline size_t findAny(std::string_view text, size_t at = 0) {
    const auto bitsAt = [&](size_t start) {
        const auto block = loadAt<ByteBlock>(text.data() + start);
        return bitsOf(((block == Bytes) | ...));
    };
    if (text.size() < sizeof(ByteBlock)) {
        while (at < text.size() && ((text[at] != Bytes) && ...))
            ++at;
        return at;
    }
    const size_t last = text.size() - sizeof(ByteBlock);
    for (; at < last; at += sizeof(ByteBlock)) {
        if (const uint32_t bits = bitsAt(at); bits != 0)
            return at + static_cast<size_t>(std::countr_zero(bits));
    }
    return at + static_cast<size_t>(std::countr_zero((bitsAt(last) | 1U << sizeof(ByteBlock)) >> (at - last)));
}

} // namespace flakescope
