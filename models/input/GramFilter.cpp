#include "input/GramFilter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace flakescope {
namespace {

constexpr size_t kGramBytes = 4;
constexpr int kHashBits = 18; // 32 KiB, which stays in the first-level cache
constexpr int kBucketBits = 12;

uint32_t gramAt(const char* at) {
    uint32_t bytes = 0;
    std::memcpy(&bytes, at, kGramBytes);
    return bytes;
}

uint32_t hashOf(uint32_t gram) {
    return gram * 0x9e3779b1 >> (32 - kHashBits);
}
uint32_t bucketOf(uint32_t gram) {
    return hashOf(gram) >> (kHashBits - kBucketBits);
}

/// The start of the seven bytes that ordinary text is least likely to share grams with.
size_t rarestWindow(std::string_view literal) {
    const auto rarity = [](char c) {
        constexpr std::string_view kCommonestFirst = " 0etaoinsr1ld2c:.-_/um=phfgbvwykx";
        return std::min(kCommonestFirst.find(c), kCommonestFirst.size());
    };
    std::pair<size_t, size_t> best;
    for (size_t start = 0; start + GramFilter::kShortest <= literal.size(); ++start) {
        size_t commonest = SIZE_MAX; // a window is as good as its worst gram
        for (size_t i = start; i < start + kGramBytes; ++i) {
            const std::string_view gram = literal.substr(i, kGramBytes);
            const bool isRule = gram.find_first_not_of(gram[0]) == std::string_view::npos;
            commonest =
                std::min(commonest, isRule ? 0 : rarity(gram[0]) + rarity(gram[1]) + rarity(gram[2]) + rarity(gram[3]));
        }
        best = std::max(best, {commonest, start});
    }
    return best.second;
}

} // namespace

GramFilter::GramFilter(std::vector<Trigger> triggers)
    : m_triggers(std::move(triggers)), m_bits(size_t{1} << (kHashBits - 6)),
      m_bucketStarts((size_t{1} << kBucketBits) + 1) {
    for (uint32_t trigger = 0; trigger < m_triggers.size(); ++trigger) {
        const std::string& literal = m_triggers[trigger].literal;
        const auto window = static_cast<uint32_t>(rarestWindow(literal));
        for (uint32_t offset = window; offset < window + kGramBytes; ++offset) {
            const uint32_t gram = gramAt(literal.data() + offset);
            m_grams.push_back({gram, trigger, offset});
            m_bits[hashOf(gram) >> 6] |= uint64_t{1} << (hashOf(gram) & 63);
            ++m_bucketStarts[bucketOf(gram) + 1];
        }
    }
    std::ranges::sort(m_grams, {}, [](const Gram& gram) { return bucketOf(gram.bytes); });
    std::partial_sum(m_bucketStarts.begin(), m_bucketStarts.end(), m_bucketStarts.begin());
}

/// The answer is the lowest bit.
inline uint64_t GramFilter::mayBeGram(const char* at) const {
    const uint32_t hash = hashOf(gramAt(at));
    return m_bits[hash >> 6] >> (hash & 63);
}

void GramFilter::confirm(std::string_view text, size_t at, std::vector<Prefilter::Hit>& hits) const {
    const uint32_t bytes = gramAt(text.data() + at);
    for (uint32_t i = m_bucketStarts[bucketOf(bytes)]; i < m_bucketStarts[bucketOf(bytes) + 1]; ++i) {
        const Gram& gram = m_grams[i];
        if (gram.bytes == bytes && at >= gram.offset &&
            text.substr(at - gram.offset).starts_with(m_triggers[gram.trigger].literal))
            hits.push_back({at + kGramBytes, m_triggers[gram.trigger].interest});
    }
}

void GramFilter::scan(std::string_view text, std::vector<Prefilter::Hit>& hits) const {
    // The positions to confirm are first collected without a branch, which would be mispredicted for each.
    constexpr size_t kBlockBytes = 2048;
    std::array<uint16_t, kBlockBytes / kGramBytes + 1> found{};
    for (size_t start = 0; start + kGramBytes <= text.size(); start += kBlockBytes) {
        const char* const block = text.data() + start;
        const size_t size = std::min(kBlockBytes, text.size() - start) / kGramBytes * kGramBytes;
        size_t count = 0;
#pragma GCC unroll 8
        for (size_t at = 0; at < size; at += kGramBytes) {
            found[count] = static_cast<uint16_t>(at);
            count += mayBeGram(block + at) & 1;
        }
        for (size_t i = 0; i < count; ++i)
            confirm(text, start + found[i], hits);
    }
}

} // namespace flakescope
