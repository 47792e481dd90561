#include "input/TeddyMatcher.h"

#include "input/TeddyBuckets.h"
#include "text/ByteBlock.h"
#include "text/Strings.h"

#include <algorithm>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace flakescope {
namespace {

using Tables = TeddyMatcher::Tables;
constexpr size_t kStep = 64;
constexpr size_t kMostSteps = 64;
/// Of the eight bytes that are compared at once, these many stand before the window.
constexpr size_t kLead = 2;

/// For each step, a bit for each position at which a window may begin.
using Candidates = std::array<uint64_t, kMostSteps>;

// The sieves fill in `steps` steps, and read the rest of the last one's windows too.
void sievePlainly(const Tables& tables, const char* text, size_t steps, Candidates& found) {
    const auto allowing = [&](size_t at) { return tables.allowing[static_cast<unsigned char>(text[at])]; };
    uint32_t buckets = 0;
    for (size_t at = 0; at + 1 < TeddyMatcher::kWindow; ++at)
        buckets = (buckets << 8 | 0xff) & allowing(at);
    for (size_t step = 0; step < steps; ++step) {
        uint64_t positions = 0;
        for (size_t i = 0; i < kStep; ++i) {
            buckets = (buckets << 8 | 0xff) & allowing(step * kStep + i + TeddyMatcher::kWindow - 1);
            positions |= uint64_t{buckets >> 24 != 0} << i;
        }
        found[step] = positions;
    }
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void sieveByAvx2(const Tables& tables, const char* text, size_t steps, Candidates& found) {
    __m256i low[TeddyMatcher::kWindow]; // std::array would drop the type's attributes
    __m256i high[TeddyMatcher::kWindow];
#pragma GCC unroll 4
    for (size_t i = 0; i < TeddyMatcher::kWindow; ++i) {
        low[i] = _mm256_broadcastsi128_si256(std::bit_cast<__m128i>(tables.barringLow[i]));
        high[i] = _mm256_broadcastsi128_si256(std::bit_cast<__m128i>(tables.barringHigh[i]));
    }
    const __m256i nibble = _mm256_set1_epi8(15);
#pragma GCC unroll 2
    for (size_t half = 0; half < 2 * steps; ++half) {
        __m256i barred = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (size_t i = 0; i < TeddyMatcher::kWindow; ++i) {
            const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text + half * kStep / 2 + i));
            // The first bars nothing for a byte above ASCII, which is rare enough.
            barred |=
                _mm256_shuffle_epi8(low[i], bytes) | _mm256_shuffle_epi8(high[i], _mm256_srli_epi16(bytes, 4) & nibble);
        }
        const auto positions =
            ~static_cast<uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(barred, _mm256_set1_epi8(-1))));
        std::memcpy(reinterpret_cast<char*>(found.data()) + half * sizeof positions, &positions, sizeof positions);
    }
}

[[gnu::target("avx512bw,avx512vbmi")]] void sieveByAvx512(const Tables& tables, const char* text, size_t steps,
                                                          Candidates& found) {
    for (size_t step = 0; step < steps; ++step) {
        __m512i buckets = _mm512_set1_epi8(-1);
#pragma GCC unroll 4
        for (size_t i = 0; i < TeddyMatcher::kWindow; ++i)
            buckets &= _mm512_maskz_permutexvar_epi8(~uint64_t{0}, _mm512_loadu_si512(text + step * kStep + i),
                                                     _mm512_loadu_si512(tables.allowingLowSix[i].data()));
        found[step] = _mm512_test_epi8_mask(buckets, buckets);
    }
}
#endif

void sieve([[maybe_unused]] Instructions instructions, const Tables& tables, const char* text, size_t steps,
           Candidates& found) {
#ifdef __x86_64__
    if (instructions != Instructions::Plain)
        return (instructions == Instructions::Avx2 ? sieveByAvx2 : sieveByAvx512)(tables, text, steps, found);
#endif
    sievePlainly(tables, text, steps, found);
}

void allow(Tables& tables, size_t bucket, size_t inWindow, unsigned char byte) {
    const auto bit = static_cast<uint8_t>(1U << bucket);
    tables.allowing[byte] |= uint32_t{bit} << 8 * inWindow;
    tables.allowingLowSix[inWindow][byte & 63] |= bit;
    tables.barringLow[inWindow][byte & 15] &= static_cast<uint8_t>(~bit);
    tables.barringHigh[inWindow][byte >> 4] &= static_cast<uint8_t>(~bit);
}

bool startsWith(std::string_view text, const Trigger& trigger) {
    return trigger.ignoreCase ? containsIgnoringCase(text.substr(0, trigger.literal.size()), trigger.literal)
                              : text.starts_with(trigger.literal);
}

} // namespace

TeddyMatcher::TeddyMatcher(std::span<const Trigger> triggers, Instructions instructions)
    : m_instructions(instructions) {
    for (size_t i = 0; i < kWindow; ++i) {
        m_tables.barringLow[i].fill(0xff);
        m_tables.barringHigh[i].fill(0xff);
    }
    const std::vector<TeddyPlace> places = placeInBuckets(triggers);
    for (size_t index = 0; index < triggers.size(); ++index) {
        const Trigger& trigger = triggers[index];
        const std::string_view literal = trigger.literal;
        const auto [bucket, offset] = places[index];
        const size_t end = std::min(literal.size(), offset + sizeof(uint64_t) - kLead);
        // Beyond the ends of a text, confirm() sees NULs.
        const bool isWhole = offset <= kLead && end == literal.size() && literal.find('\0') == std::string_view::npos;
        Literal& entry = m_buckets[bucket].emplace_back(Literal{0, 0, offset, isWhole, trigger});
        for (size_t at = offset - std::min(offset, kLead); at < end; ++at) {
            const auto mask = static_cast<unsigned char>(~(literal[at] ^ otherCaseOf(literal[at], trigger)));
            entry.mask |= uint64_t{mask} << 8 * (at + kLead - offset);
            entry.bytes |= uint64_t{static_cast<unsigned char>(literal[at] & mask)} << 8 * (at + kLead - offset);
        }
        for (size_t i = 0; i < kWindow; ++i) {
            for (unsigned any = 0; offset + i >= literal.size() && any <= UINT8_MAX; ++any)
                allow(m_tables, bucket, i, static_cast<unsigned char>(any));
            if (offset + i < literal.size()) {
                allow(m_tables, bucket, i, literal[offset + i]);
                allow(m_tables, bucket, i, otherCaseOf(literal[offset + i], trigger));
            }
        }
    }
}

[[gnu::always_inline]] inline void TeddyMatcher::confirm(std::string_view text, size_t at,
                                                         std::vector<Prefilter::Hit>& hits) const {
    uint64_t around = 0;
    if (at >= kLead && at - kLead + sizeof around <= text.size()) {
        around = loadAt<uint64_t>(text.data() + at - kLead);
    } else if (at < text.size()) {
        std::array<char, sizeof around> padded{};
        const size_t missing = kLead - std::min(at, kLead);
        text.copy(padded.data() + missing, padded.size() - missing, at + missing - kLead);
        around = std::bit_cast<uint64_t>(padded);
    } else {
        return;
    }
    uint32_t buckets = 0xff;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWindow; ++i)
        buckets &= m_tables.allowing[around >> 8 * (kLead + i) & 0xff] >> 8 * i;
    for (; buckets != 0; buckets &= buckets - 1) {
        for (const Literal& literal : m_buckets[std::countr_zero(buckets)]) {
            if ((around & literal.mask) == literal.bytes &&
                (literal.isWhole ||
                 (at >= literal.offset && startsWith(text.substr(at - literal.offset), literal.trigger))))
                hits.push_back({at + 1, literal.trigger.interest});
        }
    }
}

void TeddyMatcher::scan(std::string_view text, std::vector<Prefilter::Hit>& hits) const {
    Candidates found; // the sieve fills in what is read
    std::array<char, 2 * kStep> tail{};
    for (size_t at = 0; at < text.size();) {
        const size_t left = text.size() - at;
        size_t steps = std::min((left - std::min(left, kWindow)) / kStep, kMostSteps);
        const char* bytes = text.data() + at;
        if (steps == 0) {
            tail.fill(0);
            text.copy(tail.data(), tail.size(), at);
            bytes = tail.data();
            steps = 1;
        }
        sieve(m_instructions, m_tables, bytes, steps, found);
        uint64_t busy = 0;
#pragma GCC unroll 8
        for (size_t step = steps; step-- > 0;)
            busy = busy * 2 + (found[step] != 0 ? 1 : 0);
        while (busy != 0) { // one loop, since the end of an inner one would be mispredicted
            const auto step = static_cast<size_t>(std::countr_zero(busy));
            confirm(text, at + step * kStep + static_cast<size_t>(std::countr_zero(found[step])), hits);
            found[step] &= found[step] - 1;
            busy &= busy - (found[step] == 0 ? 1 : 0);
        }
        at += steps * kStep;
    }
}

} // namespace flakescope
