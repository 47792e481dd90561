#pragma once

#include "run/Ids.h"

#include <algorithm>
#include <vector>

namespace flakescope {

/// A distinct masked line, numbered from 0.
using LineId = uint32_t;

/// Where each of one run's distinct lines first stands: as a list, or as a table by id where that is no larger.
class LinePlaces {
public:
    struct Entry {
        LineId id;
        LineNumber line;
    };

    LinePlaces() = default;
    /// The ids are distinct, in any order, and below `idCount`.
    LinePlaces(std::vector<Entry> entries, size_t idCount) {
        if (entries.size() * sizeof(Entry) < idCount * sizeof(LineNumber)) {
            std::ranges::sort(entries, {}, &Entry::id);
            m_list = std::move(entries);
            return;
        }
        m_table.resize(idCount);
        for (const Entry& entry : entries)
            m_table[entry.id] = entry.line;
    }

    /// 0 if the run lacks it.
    LineNumber lineOf(LineId id) const {
        if (id < m_table.size())
            return m_table[id];
        const auto found = std::ranges::lower_bound(m_list, id, {}, &Entry::id);
        return found != m_list.end() && found->id == id ? found->line : 0;
    }

    /// By ascending id.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        std::ranges::for_each(m_list, visit);
        for (LineId id = 0; id < m_table.size(); ++id) {
            if (m_table[id] != 0)
                visit(Entry{id, m_table[id]});
        }
    }

private:
    std::vector<Entry> m_list;
    std::vector<LineNumber> m_table;
};

} // namespace flakescope
