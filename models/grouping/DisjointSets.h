#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace flakescope {

/// The numbers below a count, in sets that can be united. One member stands for each set.
class DisjointSets {
public:
    explicit DisjointSets(size_t count = 0) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    size_t rootOf(size_t member) {
        while (m_parents[member] != member)
            member = m_parents[member] = m_parents[m_parents[member]];
        return member;
    }

    /// The root of `kept` stands for both afterwards.
    void unite(size_t kept, size_t other) {
        const size_t root = rootOf(kept);
        m_parents[rootOf(other)] = root;
    }

private:
    std::vector<size_t> m_parents;
};

} // namespace flakescope
