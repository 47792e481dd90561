#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace flakescope {

/// What a runner takes to run a test again, stored once in a NamePool. The default value is "no test".
/// Two names are equal only if they come from the same pool.
class TestName {
public:
    struct Entry {
        std::string text;
        uint32_t index;
    };

    TestName() = default;
    explicit TestName(const Entry* entry) : m_entry(entry) {}

    explicit operator bool() const { return m_entry != nullptr; }
    std::string_view text() const { return m_entry ? std::string_view(m_entry->text) : std::string_view(); }
    /// Below NamePool::size(), for arrays by test. It depends on the timing of threads, so never order output by it.
    uint32_t index() const { return m_entry->index; }
    bool operator==(const TestName&) const = default;

private:
    const Entry* m_entry = nullptr;
};

/// Owns the names of tests. Thread-safe; names stay valid while it lives.
class NamePool {
public:
    NamePool();
    ~NamePool();

    TestName intern(std::string_view text);
    size_t size() const { return m_size; }

private:
    struct Shard;

    std::vector<Shard> m_shards; ///< by hash, so that threads seldom wait for each other
    std::atomic<uint32_t> m_size = 0;
};

/// One thread's way into a NamePool: names that come in the same order as before take no lock.
class NameCache {
public:
    explicit NameCache(std::shared_ptr<NamePool> pool);
    TestName intern(std::string_view text);
    const std::shared_ptr<NamePool>& pool() const { return m_pool; }

private:
    std::shared_ptr<NamePool> m_pool;
    std::vector<TestName> m_followers; ///< by index: what came after that name the last time, and mostly does again
    uint32_t m_last = 0;
};

} // namespace flakescope
