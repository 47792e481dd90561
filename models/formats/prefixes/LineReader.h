#pragma once

#include "formats/prefixes/ContinuedLines.h"
#include "formats/prefixes/GoEvents.h"
#include "formats/prefixes/Prefixes.h"
#include "input/ChunkReader.h"
#include "input/Prefilter.h"
#include "input/TextStream.h"
#include "run/Incident.h"

#include <functional>
#include <stop_token>

namespace flakescope {

class LineSink {
public:
    virtual ~LineSink() = default;
    /// `interest` has the bits of the triggers that the line holds. Returns whether the next line is wanted even if
    /// it holds none.
    virtual bool take(Line& line, Interest interest) = 0;
};

struct ReadOptions {
    const std::vector<Pattern>& prefixes;
    const Prefilter* prefilter = nullptr; ///< without one, every line is of interest to everyone
    Interest untriggered = 0;             ///< those who want every line
    size_t chunkBytes = ChunkReader::kDefaultBytes;
    std::stop_token stop;
    std::function<void(size_t)> onBytesRead;
    bool usesTwoThreads = false; ///< for a long log; the sink is then called by either, one at a time
};

/// Turns a log's text into Lines. One scan of each chunk finds the lines that hold a trigger; only those, and the
/// ones that the sink asks for, are cleaned and passed on. The parts of a line between CRs are passed on one by one.
class LineReader {
public:
    LineReader(TextStream& text, const ReadOptions& options);

    /// Throws InputError if the stream breaks off, after the sink has had all that came before.
    void read(LineSink& sink);

    /// While the sink is in take(): the lines just before this one in its stream, oldest first, back to line `after`
    /// at the most. It sees a few kilobytes back.
    std::vector<QuotedLine> linesBefore(LineNumber after) const;

    LineNumber lineCount() const { return m_nextLine - 1; }
    std::vector<Landmark> takeLandmarks() { return std::move(m_landmarks); }
    std::optional<Timestamp> firstTime() const { return m_prefixes.firstTime(); }
    bool cutALine() const { return m_chunks.cutALine(); }

private:
    /// A chunk on its way to the sink. Two threads must not share a line of the processor's cache.
    struct alignas(64) Piece {
        Chunk chunk;
        size_t linesHeld = 0;  ///< of earlier chunks, to be continued
        std::string_view text; ///< without escapes
        std::vector<Prefilter::Hit> hits;
        std::string uncoloured;
        std::string stripped;
    };

    bool fetch(Piece& piece);
    void prepare(Piece& piece);
    void scan(Piece& piece) const;
    void finish(const Piece& piece);
    void readText(const Piece& piece);
    void readLines(std::string_view text, std::span<const Prefilter::Hit> hits);
    void deliver(std::string_view text, Interest interest);
    /// Of a line between CRs, or a whole one. The stream and the stamp hold for the parts that follow.
    void deliverPart(Line& line, Interest interest);
    LineNumber lineAfter(size_t lines) const;

    const ReadOptions& m_options;
    ChunkReader m_chunks;
    Prefixes m_prefixes;
    ContinuedLines m_continued;
    LineSink* m_sink = nullptr;
    bool m_wantsNext = false;
    LineNumber m_nextLine = 1;
    std::vector<Landmark> m_landmarks;
    std::optional<std::string> m_breakage; ///< why the stream broke off
    std::string m_unlinked;
    GoEvents m_goEvents;
    std::string m_history;                    ///< the end of the earlier chunks
    std::string_view m_chunkSoFar;            ///< this chunk, up to the current line
    std::optional<std::string_view> m_stream; ///< of the current line; at the end, every stream is looked back on
};

} // namespace flakescope
