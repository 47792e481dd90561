#pragma once

#include "logdiff/LogDiff.h"
#include "suspects/MaskedLines.h"
#include "text/HashIndex.h"

namespace flakescope {

/// One run's log as the shapes of its lines: four bytes for a line, and text only for the first line of each shape.
class ShapedLog {
public:
    /// Of a blank line, or one that was left out.
    static constexpr uint32_t kNoShape = UINT32_MAX;

    explicit ShapedLog(const AnalysedRun& run);
    /// In the order of the log. Of the parts of a line that overwrite each other, the last is the line's shape.
    void add(LineNumber line, std::string_view masked, std::string_view printed);
    /// After the last line.
    void finish();

    /// Takes these words for values, which can make one shape of several.
    void ignoreWords(const std::function<bool(std::string_view)>& isIgnored);

    const AnalysedRun& run() const { return *m_run; }
    LineNumber firstLine() const { return m_run->firstLine; }
    /// One past the last line.
    LineNumber endLine() const { return firstLine() + static_cast<LineNumber>(m_lines.size()); }
    uint32_t shapeAt(LineNumber line) const { return m_lines[line - firstLine()]; }

    /// Shapes are numbered from 0, in the order in which they first appear.
    uint32_t shapeCount() const { return static_cast<uint32_t>(m_counts.size()); }
    uint64_t hashOf(uint32_t shape) const { return m_shapes[shape]; }
    std::optional<uint32_t> find(uint64_t hash) const { return m_shapes.find(hash); }
    uint32_t countOf(uint32_t shape) const { return m_counts[shape]; }
    LineNumber firstLineOf(uint32_t shape) const { return m_firsts[shape].line; }
    std::string_view textOf(uint32_t shape) const;
    /// The first line of that shape.
    std::string_view printedOf(uint32_t shape) const;

private:
    struct First {
        size_t offset; ///< in m_texts, of the shape, which the printed line follows
        LineNumber line;
        uint16_t shapeBytes;
        uint16_t printedBytes;
    };

    struct Remembered {
        uint32_t tag = 0; ///< the half of the masked line's hash that does not choose the slot
        uint32_t shape = kNoShape;
    };

    /// A line is looked up only when the next one comes, so that its slot is fetched from memory meanwhile.
    struct Pending {
        LineNumber line = 0;
        uint64_t hash = 0;
        std::string text; ///< the masked line, the printed one, and room to spare
        size_t maskedBytes = 0;
        size_t printedBytes = 0;
    };

    Remembered* firstSlotOf(uint64_t hash);
    void addPending();
    uint32_t shapeFor(LineNumber line, std::string_view masked, std::string_view printed);

    const AnalysedRun* m_run;
    std::vector<uint32_t> m_lines;
    /// Most lines are masked like an earlier one, which spares working out their shape. It is asked for every line, so
    /// it is small enough for the processor's cache, and forgets where it is full.
    std::vector<Remembered> m_remembered;
    Pending m_pending;
    HashIndex m_shapes;
    std::vector<uint32_t> m_counts;
    std::vector<First> m_firsts;
    std::string m_texts;
    std::string m_buffer;
};

/// Reads `one` and `runs`, which are of `others`, at the same time, and gives them in that order. Nothing stands for a
/// log that has gone or changed. After a stop, the result is of no use.
std::vector<std::optional<ShapedLog>> readShapes(RunOf one, const Collection& others, std::span<const RunId> runs,
                                                 ResultLines results, const LogDiffOptions& options);

} // namespace flakescope
