#include "formats/prefixes/LineReader.h"

#include "formats/prefixes/SpelledColours.h"
#include "input/ColourCodes.h"
#include "input/Escapes.h"
#include "input/Turns.h"
#include "text/ByteBlock.h"
#include "text/Strings.h"

#include <algorithm>
#include <cstring>

namespace flakescope {
namespace {

constexpr size_t kHistoryBytes = 4 << 10;
constexpr Interest kEveryone = ~Interest{0};

// A web page turns numbers into links when a log is pasted: io.cc:[12](https://example.org/12)7
const Pattern kLinkedDigits(R"(\[(#?\d+)\]\(https?://[^)\s]*\))");

std::string_view tailOf(std::string_view text, size_t bytes) {
    return text.substr(text.size() - std::min(bytes, text.size()));
}

} // namespace

LineReader::LineReader(TextStream& text, const ReadOptions& options)
    : m_options(options), m_chunks(text, options.chunkBytes), m_prefixes(text.head(), options.prefixes) {}

void LineReader::read(LineSink& sink) {
    constexpr size_t kChunksBeforeSharing = 8; // a shorter log is not worth a thread
    m_sink = &sink;
    std::array<Piece, 2> pieces;
    const bool shares = m_options.usesTwoThreads && !m_prefixes.splitsLines();
    for (size_t count = 1; fetch(pieces[0]); ++count) {
        prepare(pieces[0]);
        finish(pieces[0]);
        if (shares && count == kChunksBeforeSharing) {
            m_chunks.keepTwoChunks();
            inTurns({[&](size_t lane) { return fetch(pieces[lane]); }, [&](size_t lane) { prepare(pieces[lane]); },
                     [&](size_t lane) { finish(pieces[lane]); }});
            break;
        }
    }
    if (m_options.stop.stop_requested())
        return;
    pieces[0].text = m_continued.finish();
    scan(pieces[0]);
    readText(pieces[0]);
    m_stream.reset();
    if (m_breakage)
        throw InputError(*m_breakage);
}

bool LineReader::fetch(Piece& piece) {
    try {
        const std::optional<Chunk> chunk = m_chunks.next();
        piece.chunk = chunk.value_or(Chunk());
        return chunk && !m_options.stop.stop_requested();
    } catch (const InputError& error) {
        m_breakage = error.what();
        return false;
    }
}

void LineReader::prepare(Piece& piece) {
    // Before the scan, since an escape can stand inside a trigger.
    std::string_view text = piece.chunk.text;
    if (mayHaveCodes(text)) {
        text = withoutSpelledColours(text, piece.uncoloured);
        text = hasEscapes(text) ? stripEscapes(text, piece.stripped) : text;
    }
    piece.linesHeld = m_continued.linesHeld();
    piece.text = m_prefixes.splitsLines() ? m_continued.join(text) : text;
    scan(piece);
}

void LineReader::scan(Piece& piece) const {
    if (m_options.prefilter)
        m_options.prefilter->scan(piece.text, piece.hits);
}

void LineReader::finish(const Piece& piece) {
    if (m_landmarks.empty() || piece.chunk.offset - m_landmarks.back().offset >= ChunkReader::kDefaultBytes / 2)
        m_landmarks.push_back({lineAfter(piece.linesHeld), piece.chunk.offset});
    readText(piece);
    if (m_options.onBytesRead)
        m_options.onBytesRead(piece.chunk.text.size());
}

LineNumber LineReader::lineAfter(size_t lines) const {
    return static_cast<LineNumber>(std::min<uint64_t>(m_nextLine + lines, kLastLine - 1));
}

void LineReader::readText(const Piece& piece) {
    readLines(piece.text, piece.hits);
    if (m_history.size() > kHistoryBytes)
        m_history.erase(0, m_history.size() - kHistoryBytes);
    m_history += tailOf(piece.text, kHistoryBytes);
    m_chunkSoFar = {};
}

void LineReader::readLines(std::string_view text, std::span<const Prefilter::Hit> hits) {
    const Interest always = m_options.prefilter ? m_options.untriggered : kEveryone;
    auto hit = hits.begin();
    for (size_t start = 0; start < text.size();) {
        if (!m_wantsNext && always == 0) {
            const size_t goal = hit == hits.end() ? text.size() : hit->end - 1;
            if (const void* last = ::memrchr(text.data() + start, '\n', goal - start)) {
                const auto skipTo = static_cast<size_t>(static_cast<const char*>(last) - text.data()) + 1;
                m_nextLine = lineAfter(countLineFeeds(text.substr(start, skipTo - start)));
                start = skipTo;
                if (start == text.size())
                    break;
            }
        }
        size_t end = findAny<'\n', '\r', '('>(text, start);
        while (text[end] == '(' && text[end + 1] != 'h')
            end = findAny<'\n', '\r', '('>(text, end + 1);
        end += text[end] == '\r' && text[end + 1] == '\n' ? 1 : 0;
        const bool isPlain = text[end] == '\n'; // it has neither parts nor links
        if (!isPlain)
            end = text.find('\n', end);
        Interest interest = always;
        for (; hit != hits.end() && hit->end <= end + 1; ++hit)
            interest |= hit->interest;
        m_chunkSoFar = text.substr(0, start);
        const std::string_view raw(text.data() + start, end - start);
        if (Line line{trimRight(raw), m_nextLine}; isPlain)
            deliverPart(line, interest);
        else
            deliver(raw, interest);
        m_nextLine = lineAfter(1);
        start = end + 1;
    }
}

void LineReader::deliver(std::string_view text, Interest interest) {
    text = trimRight(text);
    if (text.find('(') != std::string_view::npos && contains(text, "(http")) {
        m_unlinked = kLinkedDigits.replaceAll(text, R"(\1)");
        text = m_unlinked;
    }
    Line line{.number = m_nextLine};
    while (!text.empty()) {
        const size_t end = std::min(text.find('\r'), text.size());
        line.text = trimRight(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        deliverPart(line, interest);
    }
}

void LineReader::deliverPart(Line& line, Interest interest) {
    m_prefixes.peel(line);
    if (line.text.starts_with('{') && m_goEvents.unwrap(line))
        interest = kEveryone; // the scan saw its triggers escaped
    m_stream = line.stream;
    if (!line.text.empty())
        m_wantsNext = m_sink->take(line, interest);
}

std::vector<QuotedLine> LineReader::linesBefore(LineNumber after) const {
    const std::string_view recent = tailOf(m_chunkSoFar, kHistoryBytes);
    const std::string_view older = tailOf(m_history, kHistoryBytes - recent.size());
    const std::string joined = older.empty() || recent.empty() ? std::string() : std::string(older).append(recent);
    const std::string_view window = older.empty() ? recent : recent.empty() ? older : std::string_view(joined);
    std::vector<QuotedLine> lines;
    GoEvents goEvents;
    std::string_view rest = window;
    for (LineNumber number = m_nextLine - 1; number > after && skipSuffix(rest, "\n"); --number) {
        const auto* const feed = static_cast<const char*>(::memrchr(rest.data(), '\n', rest.size()));
        const std::string_view text = feed ? rest.substr(static_cast<size_t>(feed - rest.data()) + 1) : rest;
        rest.remove_suffix(text.size());
        if (rest.empty() && window.size() == kHistoryBytes) // its start is out of sight
            break;
        Line line{trimRight(text)};
        m_prefixes.peel(line);
        if (contains(line.text, "\r")) {
            line.text = afterLast(line.text, "\r");
            m_prefixes.peel(line);
        }
        goEvents.unwrap(line);
        if (!line.text.empty() && line.stream == m_stream.value_or(line.stream))
            lines.push_back({number, toUtf8(line.text)});
    }
    std::ranges::reverse(lines);
    return lines;
}

} // namespace flakescope
