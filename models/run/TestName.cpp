#include "run/TestName.h"

#include "run/Limits.h"
#include "text/Hash.h"
#include "text/HashIndex.h"
#include "text/Strings.h"

namespace flakescope {

struct alignas(64) NamePool::Shard {
    std::mutex mutex;
    HashIndex numbers;
    std::deque<TestName::Entry> entries; ///< by number
};

NamePool::NamePool() : m_shards(32) {}
NamePool::~NamePool() = default;

TestName NamePool::intern(std::string_view text) {
    text = text.substr(0, limits::kNameBytes);
    const std::string encoded = isAscii(text) ? std::string() : toUtf8(text);
    const std::string_view name = encoded.empty() ? text : encoded;
    uint64_t key = quickHash(name);
    Shard& shard = m_shards[(key >> 32) % m_shards.size()];
    const std::scoped_lock lock(shard.mutex);
    // Of two names with one hash, the later one goes by the next number.
    for (; const std::optional<uint32_t> number = shard.numbers.find(key); ++key) {
        if (shard.entries[*number].text == name)
            return TestName(&shard.entries[*number]);
    }
    shard.entries.push_back({std::string(name), m_size++});
    shard.numbers.add(key);
    return TestName(&shard.entries.back());
}

NameCache::NameCache(std::shared_ptr<NamePool> pool) : m_pool(std::move(pool)) {}

TestName NameCache::intern(std::string_view text) {
    if (m_last >= m_followers.size())
        m_followers.resize(size_t{m_last} * 2 + 1);
    TestName& guess = m_followers[m_last];
    if (!guess || guess.text() != text)
        guess = m_pool->intern(text);
    m_last = guess.index();
    return guess;
}

} // namespace flakescope
