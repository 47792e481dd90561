#include "run/TestName.h"

#include "run/Limits.h"
#include "text/Strings.h"

namespace flakescope {

TestName NamePool::intern(std::string_view text) {
    std::string name = toUtf8(text.substr(0, limits::kNameBytes));
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_byText.find(name); known != m_byText.end())
        return TestName(known->second);
    m_entries.push_back({std::move(name), static_cast<uint32_t>(m_entries.size())});
    m_byText.emplace(m_entries.back().text, &m_entries.back());
    return TestName(&m_entries.back());
}

size_t NamePool::size() const {
    const std::scoped_lock lock(m_mutex);
    return m_entries.size();
}

NameCache::NameCache(std::shared_ptr<NamePool> pool) : m_pool(std::move(pool)), m_slots(256) {}

NameCache::Slot& NameCache::slotOf(std::string_view text, size_t hash) {
    const size_t mask = m_slots.size() - 1;
    size_t at = hash & mask;
    while (m_slots[at].name && (m_slots[at].hash != hash || m_slots[at].name.text() != text))
        at = (at + 1) & mask;
    return m_slots[at];
}

TestName NameCache::intern(std::string_view text) {
    if (m_last >= m_followers.size())
        m_followers.resize(size_t{m_last} * 2 + 1);
    TestName& guess = m_followers[m_last];
    if (!guess || guess.text() != text)
        guess = lookUp(text);
    m_last = guess.index();
    return guess;
}

TestName NameCache::lookUp(std::string_view text) {
    const size_t hash = std::hash<std::string_view>()(text);
    Slot& slot = slotOf(text, hash);
    if (slot.name)
        return slot.name;
    const TestName name = m_pool->intern(text);
    if (name.text() != text) // re-encoded or cut by the pool, so it could not be found here again
        return name;
    slot = {name, hash};
    if (++m_used * 2 > m_slots.size()) {
        std::vector<Slot> old(m_slots.size() * 4);
        old.swap(m_slots);
        for (const Slot& known : old) {
            if (known.name)
                slotOf(known.name.text(), known.hash) = known;
        }
    }
    return name;
}

} // namespace flakescope
