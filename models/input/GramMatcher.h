#pragma once

#include "input/Instructions.h"
#include "input/Prefilter.h"

namespace flakescope {

/// Finds hundreds of long literals by looking at every fourth position only: wherever a literal of seven bytes stands,
/// four of its bytes in a row (a gram) begin at such a position.
class GramMatcher {
public:
    static constexpr size_t kShortest = 7;

    /// Each literal has at least kShortest bytes. Case always matters.
    GramMatcher(std::vector<Trigger> triggers, Instructions instructions);
    /// Appends, in order.
    void scan(std::string_view text, std::vector<Prefilter::Hit>& hits) const;

private:
    struct Gram {
        uint32_t bytes;
        uint32_t head; ///< the literal's first four bytes
        uint32_t tail; ///< and its last four
        uint32_t tailOffset;
        uint32_t trigger;
        uint32_t offset; ///< in the literal
    };

    void confirm(std::string_view text, size_t at, std::vector<Prefilter::Hit>& hits) const;

    std::vector<Trigger> m_triggers;
    Instructions m_instructions;
    /// By a gram's hash, what may stand around it. Half of the bits are for the low four bits of the byte before, and
    /// half for those of the byte after.
    std::vector<uint32_t> m_neighbours;
    std::vector<uint64_t> m_contexts; ///< a bit by the hash of seven bytes that hold a gram
    std::vector<Gram> m_grams;        ///< by hash
    std::vector<uint32_t> m_firstOf;  ///< by hash, in m_grams
};

} // namespace flakescope
