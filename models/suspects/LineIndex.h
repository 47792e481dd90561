#pragma once

#include "snapshot/Collection.h"
#include "suspects/CountedRuns.h"
#include "suspects/LinePlaces.h"
#include "text/HashIndex.h"

#include <atomic>
#include <map>
#include <set>
#include <stop_token>

namespace flakescope {

class Prefilter;

/// The distinct texts of a run by their hashes, each with the first line at which it stands.
using FirstLines = std::vector<std::pair<uint64_t, LineNumber>>;

/// Which runs have which masked lines, and where. A run keeps no text, so this reads logs again, as it is told to.
class LineIndex {
public:
    enum class Depth : uint8_t { Unread, Skimmed, Read, Lost }; ///< Lost: its log has changed or gone
    /// Lines, each with the position of a run that has it.
    using Examples = std::map<LineId, uint32_t>;

    LineIndex(const Collection& collection, const CountedRuns& counted, unsigned jobs, std::stop_token stop);

    /// Keeps all their lines. Call it first.
    void readHits(std::span<const uint32_t> positions);
    /// Says, by id, which lines matter from now on. Later calls may want fewer, but no others.
    void want(std::vector<bool> isWanted);
    /// Counts all their lines, and keeps where the wanted ones are.
    void read(std::span<const uint32_t> positions);
    /// Many times quicker for a few lines, since it masks only what has a piece of one. It counts nothing, and can miss
    /// a line that is printed with other spacing.
    void skim(std::span<const uint32_t> positions, const Examples& wanted);

    size_t size() const { return m_ids.size(); }
    size_t runCount() const { return m_depths.size(); }
    /// The lines that enough runs have to be tested. It only grows.
    size_t testable() const { return m_testable; }
    size_t lostLogs() const { return m_lost.size(); }
    /// What was left out, for GroupSuspects::caveats.
    std::vector<std::string> caveats() const;
    Depth depthOf(uint32_t position) const { return m_depths[position]; }
    const LinePlaces& placesIn(uint32_t position) const { return m_places[position]; }
    bool hasSkimmed() const { return !m_pieces.empty(); }
    /// Of a wanted line, among the runs that were read. Later reading appends to them.
    std::span<const Holder> holdersOf(LineId id) const { return m_holders[id]; }
    /// Where the line stands inside the range, or 0.
    LineNumber find(LineId id, const LineRange& range) const {
        const LineNumber line = m_places[range.position].lineOf(id);
        return line < range.until ? line : 0;
    }
    /// As in the log, so not always UTF-8. Empty if that has changed or gone.
    std::map<LineId, std::string> textsOf(const Examples& lines, std::string* sample = nullptr);

private:
    /// Without `pieces`, all lines are looked at.
    void scan(std::span<const uint32_t> positions, const Prefilter* pieces);
    void scanBatch(std::span<const RunId> runs, const Prefilter* pieces);
    void add(uint32_t position, const FirstLines& lines, Depth depth);

    const Collection& m_collection;
    const CountedRuns& m_counted;
    unsigned m_jobs;
    std::stop_token m_stop;
    HashIndex m_ids;
    std::vector<uint32_t> m_runCounts; ///< by id
    size_t m_testable = 0;
    size_t m_mostPerRun = 0;
    std::optional<std::vector<bool>> m_isWanted; ///< by id; at first, all are
    std::vector<std::vector<Holder>> m_holders;  ///< by id
    std::vector<LinePlaces> m_places;            ///< by position
    std::vector<Depth> m_depths;                 ///< by position
    std::map<LineId, std::string> m_pieces;      ///< what skim() looks for
    std::set<RunId> m_lost;
    std::atomic<bool> m_cutARun = false;
    bool m_isFull = false;
};

} // namespace flakescope
