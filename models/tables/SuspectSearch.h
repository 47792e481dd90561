#pragma once

#include "suspects/Suspects.h"

#include <mutex>

namespace flakescope {

/// The suspects of one snapshot. They are looked for once, whichever page or export asks first. Thread-safe.
class SuspectSearch {
public:
    explicit SuspectSearch(SharedSnapshot snapshot) : m_snapshot(std::move(snapshot)) {}

    const SharedSnapshot& snapshot() const { return m_snapshot; }
    /// Takes long, unless it has ended before. Null if it was stopped; the next call then starts over.
    const Suspects* find(const std::stop_token& stop = {});

private:
    SharedSnapshot m_snapshot;
    std::mutex m_mutex;
    std::optional<Suspects> m_suspects;
};

/// The result of a search. Its positions and run ids are those of its own snapshot.
class FoundSuspects {
public:
    /// Runs the search, or waits for it. A search that was stopped leaves no result.
    static std::optional<FoundSuspects> of(std::shared_ptr<SuspectSearch> search, const std::stop_token& stop);

    const SharedSnapshot& snapshot() const { return m_search->snapshot(); }
    const Suspects& all() const { return *m_suspects; }
    /// In snapshot(). Null if none of its runs is in that group.
    const GroupTally* tallyOf(std::string_view groupId) const;
    /// `tally` is one of snapshot()'s.
    const GroupSuspects& operator[](const GroupTally& tally) const {
        return *suspectsOf(*snapshot(), m_suspects, tally);
    }

private:
    FoundSuspects(std::shared_ptr<SuspectSearch> search, const Suspects* suspects)
        : m_search(std::move(search)), m_suspects(suspects) {}

    std::shared_ptr<SuspectSearch> m_search;
    const Suspects* m_suspects;
};

} // namespace flakescope
