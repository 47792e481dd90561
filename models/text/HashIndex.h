#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace flakescope {

/// Numbers distinct hashes from 0, in the order in which they are added. It is asked for every line of a log, so it is
/// one flat table.
class HashIndex {
public:
    explicit HashIndex(size_t expected = 0) : m_slots(std::bit_ceil(kSparseness * expected + kFewestSlots)) {}

    size_t size() const { return m_hashes.size(); }
    uint64_t operator[](uint32_t number) const { return m_hashes[number]; }

    void prefetch(uint64_t hash) const { __builtin_prefetch(&m_slots[hash & (m_slots.size() - 1)]); }

    std::optional<uint32_t> find(uint64_t hash) const {
        const uint32_t slot = m_slots[slotOf(hash)];
        return slot == 0 ? std::nullopt : std::optional(slot - 1);
    }

    /// The hash must be new.
    uint32_t add(uint64_t hash) {
        m_hashes.push_back(hash);
        if (size() * kSparseness > m_slots.size()) {
            m_slots.assign(m_slots.size() * 4, 0);
            for (uint32_t number = 0; number + 1 < size(); ++number)
                m_slots[slotOf(m_hashes[number])] = number + 1;
        }
        m_slots[slotOf(hash)] = static_cast<uint32_t>(size());
        return static_cast<uint32_t>(size() - 1);
    }

private:
    static constexpr size_t kSparseness = 3;
    static constexpr size_t kFewestSlots = 64;

    size_t slotOf(uint64_t hash) const {
        size_t at = hash & (m_slots.size() - 1);
        while (m_slots[at] != 0 && m_hashes[m_slots[at] - 1] != hash)
            at = (at + 1) & (m_slots.size() - 1);
        return at;
    }

    std::vector<uint32_t> m_slots; ///< a number plus one, or 0
    std::vector<uint64_t> m_hashes;
};

} // namespace flakescope
