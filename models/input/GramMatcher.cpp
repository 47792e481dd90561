#include "input/GramMatcher.h"

#include "text/ByteBlock.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace flakescope {
namespace {

constexpr size_t kGramBytes = 4;
constexpr int kHashBits = 13;
constexpr uint32_t kMultiplier = 0x9e3779b1;
constexpr int kAfterShift = 16;
constexpr int kContextBits = 19;
/// How far a context can reach before its gram, or behind it.
constexpr uint32_t kAround = GramMatcher::kShortest - kGramBytes;

/// Logs are full of these, even if few triggers have them.
constexpr std::string_view kCommonWords =
    " error errors failed passed pending running signal signalled complete completed "
    "completion resolve resolved warning started finished [INFO] Downloading Downloaded: ";
constexpr uint16_t kUsesOfCommonWords = 64;

uint32_t gramAt(const char* at) {
    return loadAt<uint32_t>(at);
}

uint32_t hashOf(uint32_t gram) {
    return gram * kMultiplier >> (32 - kHashBits);
}

bool mayBeGram(const uint32_t* neighbours, const char* at) {
    const uint32_t bits = neighbours[hashOf(gramAt(at))];
    return (bits >> (at[-1] & 15) & bits >> (kAfterShift + (at[kGramBytes] & 15)) & 1) != 0;
}

/// How unlikely ordinary text is to have `part`, which has at least a gram. What many triggers have ("signal",
/// "failed") many logs have too.
uint32_t rarityOf(std::string_view part, const std::vector<uint16_t>& usesByHash) {
    static constexpr auto kRarities = [] {
        constexpr std::string_view kCommonestFirst = " 0etaoinsr1ld2c:.-_/um=phfgbvwykx";
        std::array<uint8_t, 256> rarities{};
        for (size_t byte = 0; byte < rarities.size(); ++byte)
            rarities[byte] = static_cast<uint8_t>(
                8 + std::min(kCommonestFirst.find(static_cast<char>(byte)), kCommonestFirst.size()));
        return rarities;
    }();
    uint32_t rarity = 0;
    for (const char c : part)
        rarity += kRarities[static_cast<unsigned char>(c)];
    uint32_t fewestUses = UINT16_MAX;
    for (size_t at = 0; at + kGramBytes <= part.size(); ++at) {
        const uint32_t gram = gramAt(part.data() + at);
        if (const bool isRule = gram == std::rotl(gram, 8); !isRule)
            fewestUses = std::min<uint32_t>(fewestUses, usesByHash[hashOf(gram)]);
    }
    return rarity * 256 / (3 + fewestUses);
}

/// Where a gram stands in its literal, and where the kShortest bytes begin that the second sieve looks at.
struct Choice {
    uint32_t gram;
    uint32_t context;
};

/// For each of the four ways in which the literal can lie, the gram that passes the sieves least often.
std::array<Choice, kGramBytes> rarestGrams(std::string_view literal, const std::vector<uint16_t>& usesByHash) {
    std::vector<uint32_t> ofContexts(literal.size() - GramMatcher::kShortest + 1);
    for (size_t at = 0; at < ofContexts.size(); ++at)
        ofContexts[at] = rarityOf(literal.substr(at, GramMatcher::kShortest), usesByHash);
    std::array<Choice, kGramBytes> best{};
    std::array<uint32_t, kGramBytes> bestRarities{};
    for (uint32_t at = 0; at + kGramBytes <= literal.size(); ++at) {
        const auto context = std::max_element(ofContexts.begin() + (at - std::min(at, kAround)),
                                              ofContexts.begin() + std::min<ptrdiff_t>(at + 1, std::ssize(ofContexts)));
        const bool hasNeighbours = at > 0 && at + kGramBytes < literal.size();
        const uint32_t rarity =
            *context + rarityOf(literal.substr(at, kGramBytes), usesByHash) * (hasNeighbours ? 2 : 1);
        if (rarity >= bestRarities[at % kGramBytes]) {
            bestRarities[at % kGramBytes] = rarity;
            best[at % kGramBytes] = {at, static_cast<uint32_t>(context - ofContexts.begin())};
        }
    }
    return best;
}

// The first sieve looks at the kProbes positions from `start` on, and lists in `passed` those that may begin a gram. It
// returns the list's end, and may write kLanes more. Neither sieve has a branch, which would be mispredicted for each
// position that passes.
constexpr size_t kProbes = 256;
constexpr size_t kLanes = 8;

uint16_t* sieveGramsPlainly(const uint32_t* neighbours, const char* text, size_t start, uint16_t* passed) {
    for (size_t at = start; at < start + kProbes * kGramBytes; at += kGramBytes) {
        *passed = static_cast<uint16_t>(at);
        passed += mayBeGram(neighbours, text + at) ? 1 : 0;
    }
    return passed;
}

#ifdef __x86_64__
[[gnu::target("avx2,popcnt")]] uint16_t* sieveGramsByAvx2(const uint32_t* neighbours, const char* text, size_t start,
                                                          uint16_t* passed) {
    const char* const block = text + start;
    using Lanes [[gnu::vector_size(32)]] = uint32_t;
    alignas(Lanes) std::array<uint32_t, kProbes> entries; // at first their hashes
#pragma GCC unroll 8
    for (size_t i = 0; i < kProbes; i += kLanes) {
        Lanes grams;
        std::memcpy(&grams, block + i * kGramBytes, sizeof grams);
        grams = grams * kMultiplier >> (32 - kHashBits);
        std::memcpy(&entries[i], &grams, sizeof grams);
    }
    // Two entries at a time, as the instruction that gathers eight is slower on many processors.
#pragma GCC unroll 16
    for (size_t i = 0; i < kProbes; i += 2) {
        const auto two = loadAt<uint64_t>(reinterpret_cast<const char*>(&entries[i]));
        const uint64_t found = neighbours[static_cast<uint32_t>(two)] | uint64_t{neighbours[two >> 32]} << 32;
        std::memcpy(&entries[i], &found, sizeof found);
    }
    using Places [[gnu::vector_size(16)]] = uint16_t;
    Places first = Places{} + static_cast<uint16_t>(start);
#pragma GCC unroll 4
    for (size_t i = 0; i < kProbes; i += kLanes) {
        Lanes bits;
        std::memcpy(&bits, &entries[i], sizeof bits);
        Lanes before;
        Lanes after;
        std::memcpy(&before, block + i * kGramBytes - 1, sizeof before);
        std::memcpy(&after, block + (i + 1) * kGramBytes, sizeof after);
        // Each moves its bit to the top.
        const Lanes both = bits << (~before & 15) << kAfterShift & bits << (~after & 15);
        const auto lanes = static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(both)));
        const auto places = reinterpret_cast<Places>(_mm_cvtepu8_epi16(_mm_loadu_si64(&kPlacesOfBits[lanes])));
        const Places found = first + places * kGramBytes;
        std::memcpy(passed, &found, sizeof found);
        passed += std::popcount(lanes);
        first += kLanes * kGramBytes;
    }
    return passed;
}
#endif

uint16_t* sieveGrams([[maybe_unused]] Instructions instructions, const uint32_t* neighbours, const char* text,
                     size_t start, uint16_t* passed) {
#ifdef __x86_64__
    if (instructions != Instructions::Plain)
        return sieveGramsByAvx2(neighbours, text, start, passed);
#endif
    return sieveGramsPlainly(neighbours, text, start, passed);
}

/// Of the seven bytes at `at`. One more is read.
size_t contextHashOf(const char* at) {
    return loadAt<uint64_t>(at) * (uint64_t{0x9e3779b97f4a7c15} << 8) >> (64 - kContextBits);
}

} // namespace

GramMatcher::GramMatcher(std::vector<Trigger> triggers, Instructions instructions)
    : m_triggers(std::move(triggers)), m_instructions(instructions), m_neighbours(size_t{1} << kHashBits),
      m_contexts((size_t{1} << kContextBits) / 64), m_firstOf((size_t{1} << kHashBits) + 1) {
    std::vector<uint16_t> uses(size_t{1} << kHashBits);
    for (size_t at = 0; at + kGramBytes <= kCommonWords.size(); ++at)
        uses[hashOf(gramAt(kCommonWords.data() + at))] = kUsesOfCommonWords;
    for (const Trigger& trigger : m_triggers) {
        for (size_t at = 0; at + kGramBytes <= trigger.literal.size(); ++at) {
            uint16_t& count = uses[hashOf(gramAt(trigger.literal.data() + at))];
            count = std::max(count, static_cast<uint16_t>(count + 1));
        }
    }
    for (uint32_t trigger = 0; trigger < m_triggers.size(); ++trigger) {
        const std::string& literal = m_triggers[trigger].literal;
        const auto last = static_cast<uint32_t>(literal.size() - kGramBytes);
        for (const auto [offset, contextOffset] : rarestGrams(literal, uses)) {
            constexpr uint32_t kAny = (1U << kAfterShift) - 1;
            const uint32_t gram = gramAt(literal.data() + offset);
            const uint32_t before = offset == 0 ? kAny : 1U << (literal[offset - 1] & 15);
            const uint32_t after = offset == last ? kAny : 1U << (literal[offset + kGramBytes] & 15);
            m_grams.push_back({gram, gramAt(literal.data()), gramAt(&literal[last]), last, trigger, offset});
            m_neighbours[hashOf(gram)] |= before | after << kAfterShift;
            const size_t context = contextHashOf(literal.c_str() + contextOffset);
            m_contexts[context / 64] |= uint64_t{1} << context % 64;
            ++m_firstOf[hashOf(gram) + 1];
        }
    }
    std::ranges::sort(m_grams, {}, [](const Gram& gram) { return hashOf(gram.bytes); });
    std::partial_sum(m_firstOf.begin(), m_firstOf.end(), m_firstOf.begin());
}

void GramMatcher::confirm(std::string_view text, size_t at, std::vector<Prefilter::Hit>& hits) const {
    const uint32_t bytes = gramAt(text.data() + at);
    for (uint32_t i = m_firstOf[hashOf(bytes)]; i < m_firstOf[hashOf(bytes) + 1]; ++i) {
        const Gram& gram = m_grams[i];
        const size_t start = at - gram.offset;
        if (at < gram.offset || start + gram.tailOffset + kGramBytes > text.size())
            continue;
        if (((gramAt(&text[start]) ^ gram.head) | (gramAt(&text[start + gram.tailOffset]) ^ gram.tail) |
             (bytes ^ gram.bytes)) == 0 &&
            text.substr(start).starts_with(m_triggers[gram.trigger].literal))
            hits.push_back({at + kGramBytes, m_triggers[gram.trigger].interest});
    }
}

void GramMatcher::scan(std::string_view text, std::vector<Prefilter::Hit>& hits) const {
    if (text.size() < kGramBytes)
        return;
    confirm(text, 0, hits); // nothing stands before it to look at
    size_t at = kGramBytes;
    const auto isContext = [bits = m_contexts.data()](const char* start) {
        const size_t hash = contextHashOf(start);
        return bits[hash / 64] >> hash % 64;
    };
    constexpr size_t kBlock = kProbes * kGramBytes;
    constexpr size_t kMostBlocks = 16;
    std::array<uint16_t, kMostBlocks * kProbes + kLanes> passed;
    while (at + kBlock + kGramBytes <= text.size()) {
        const char* const part = text.data() + at;
        const size_t size = std::min((text.size() - at - kGramBytes) / kBlock, kMostBlocks) * kBlock;
        uint16_t* end = passed.data();
        for (size_t start = 0; start < size; start += kBlock)
            end = sieveGrams(m_instructions, m_neighbours.data(), part, start, end);
        uint16_t* kept = passed.data();
        for (const uint16_t place : std::span(passed.data(), end)) {
            const char* const gram = part + place;
            *kept = place;
            kept += (isContext(gram) | isContext(gram - 1) | isContext(gram - 2) | isContext(gram - kAround)) & 1;
        }
        for (const uint16_t place : std::span(passed.data(), kept))
            confirm(text, at + place, hits);
        at += size;
    }
    for (; at + kGramBytes <= text.size(); at += kGramBytes) {
        if (at + kGramBytes == text.size() || mayBeGram(m_neighbours.data(), text.data() + at))
            confirm(text, at, hits);
    }
}

} // namespace flakescope
