#pragma once

// Looking at sixteen bytes at a time, for the code that runs on every line.

#include <algorithm>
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

/// For tables in memory; see stableHash() for what is stored.
inline uint64_t quickHash(std::string_view text) {
    __extension__ using Wide = unsigned __int128;
    const auto mix = [](uint64_t a, uint64_t b) {
        const Wide product = Wide{a ^ 0x9e3779b97f4a7c15} * (b ^ 0xc2b2ae3d27d4eb4f);
        return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
    };
    uint64_t hash = 0;
    if (text.size() < sizeof(ByteBlock)) {
        std::array<char, sizeof(ByteBlock)> padded{};
        text.copy(padded.data(), padded.size());
        return mix(mix(loadAt<uint64_t>(padded.data()), loadAt<uint64_t>(padded.data() + 8)), text.size());
    }
    for (size_t at = 0; at < text.size(); at += sizeof(ByteBlock)) {
        const char* const block = text.data() + std::min(at, text.size() - sizeof(ByteBlock));
        hash = mix(loadAt<uint64_t>(block), loadAt<uint64_t>(block + 8) ^ hash);
    }
    return mix(hash, text.size());
}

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
