#include "input/ColourCodes.h"

#include "input/Instructions.h"
#include "text/ByteBlock.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace flakescope {

#ifdef __x86_64__
namespace {

constexpr size_t kCodeBlock = 64;

/// Finds the codes in one block after another, with a bit for each byte.
class CodeFinder {
public:
    [[gnu::target("avx2")]] uint64_t codesIn(const char* block) {
        using Bytes [[gnu::vector_size(32)]] = signed char;
        uint64_t escapes = 0;
        uint64_t brackets = 0;
        uint64_t eights = 0;
        uint64_t printable = 0;
        uint64_t letters = 0;
#pragma GCC unroll 2
        for (size_t at = 0; at < kCodeBlock; at += sizeof(Bytes)) {
            Bytes bytes;
            std::memcpy(&bytes, block + at, sizeof bytes);
            escapes |= bitsOfHalf(reinterpret_cast<__m256i>(bytes == '\x1b')) << at;
            brackets |= bitsOfHalf(reinterpret_cast<__m256i>(bytes == '[')) << at;
            eights |= bitsOfHalf(reinterpret_cast<__m256i>(bytes == '8')) << at;
            printable |= bitsOfHalf(reinterpret_cast<__m256i>(bytes > 0x1f)) << at;
            letters |= bitsOfHalf(reinterpret_cast<__m256i>(bytes > 0x3f)) << at;
        }
        const uint64_t seconds = escapes << 1 | m_lastEscapes >> (kCodeBlock - 1);
        const uint64_t thirds = escapes << 2 | m_lastEscapes >> (kCodeBlock - 2);
        const uint64_t parameters = printable & ~letters;
        // Adding the bit of the first parameter carries through to the letter that ends the code.
        const uint64_t starts = thirds | m_carry;
        const uint64_t sum = parameters + starts;
        m_carry = sum < parameters ? 1 : 0;
        m_lastEscapes = escapes;
        // "ESC[8m" can conceal a note.
        m_oddities |= (seconds & ~brackets) | (thirds & eights) | (sum & ~parameters & ~letters);
        return escapes | seconds | (sum ^ parameters);
    }

    bool metAnotherSequence() const { return m_oddities != 0; }

private:
    [[gnu::target("avx2")]] static uint64_t bitsOfHalf(__m256i comparison) {
        return static_cast<uint32_t>(_mm256_movemask_epi8(comparison));
    }

    uint64_t m_lastEscapes = 0;
    uint64_t m_carry = 0;
    uint64_t m_oddities = 0;
};

/// Returns the end of what it wrote, behind which it may have changed the rest of a block.
[[gnu::target("avx2,popcnt")]] char* copyWithout(uint64_t dropped, const char* block, char* out) {
#pragma GCC unroll 8
    for (size_t at = 0; at < kCodeBlock; at += 8) {
        const auto kept = static_cast<unsigned>(~dropped >> at & 0xff);
        _mm_storeu_si64(out, _mm_shuffle_epi8(_mm_loadu_si64(block + at), _mm_loadu_si64(&kPlacesOfBits[kept])));
        out += std::popcount(kept);
    }
    return out;
}

[[gnu::target("avx2,popcnt"), gnu::flatten]] bool stripByAvx2(std::string_view text, std::string& buffer) {
    buffer.resize(text.size() + kCodeBlock);
    char* out = buffer.data();
    CodeFinder finder;
    for (; text.size() >= kCodeBlock && !finder.metAnotherSequence(); text.remove_prefix(kCodeBlock))
        out = copyWithout(finder.codesIn(&text.front()), &text.front(), out);
    if (finder.metAnotherSequence())
        return false;
    std::array<char, kCodeBlock> last{}; // a code that is cut off meets a NUL, and so is not plain
    text.copy(last.data(), text.size());
    out = copyWithout(finder.codesIn(last.data()) | ~uint64_t{0} << text.size(), last.data(), out);
    buffer.resize(static_cast<size_t>(out - buffer.data()));
    return !finder.metAnotherSequence();
}

[[gnu::target("avx2")]] bool findSignsByAvx2(std::string_view text) {
    constexpr size_t kStride = 512;
    // By its low four bits, the one byte of ASCII that could be a sign.
    const __m256i signs =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\x1b', 0, 0, '^', 0));
    for (; text.size() >= kStride; text.remove_prefix(kStride)) {
        __m256i found = _mm256_setzero_si256();
#pragma GCC unroll 16
        for (size_t at = 0; at < kStride; at += sizeof found) {
            const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text.data() + at));
            found |= _mm256_cmpeq_epi8(_mm256_shuffle_epi8(signs, bytes), bytes) |
                     _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\xa0'));
        }
        if (_mm256_movemask_epi8(found) != 0)
            return true;
    }
    return findAny<'\x1b', '\0', '\xa0', '^'>(text) != text.size();
}

} // namespace

bool mayHaveCodes(std::string_view text) {
    return quickestInstructions() == Instructions::Plain || findSignsByAvx2(text);
}

bool stripColourCodes(std::string_view text, std::string& buffer) {
    return quickestInstructions() != Instructions::Plain && stripByAvx2(text, buffer);
}
#else
bool mayHaveCodes(std::string_view /*text*/) {
    return true;
}

bool stripColourCodes(std::string_view /*text*/, std::string& /*buffer*/) {
    return false;
}
#endif

} // namespace flakescope
