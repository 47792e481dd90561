#include "formats/prefixes/LineReader.h"

#include "formats/prefixes/SpelledColours.h"
#include "input/ColourCodes.h"
#include "input/Escapes.h"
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
    m_sink = &sink;
    while (const std::optional<Chunk> chunk = nextChunk()) {
        if (m_options.stop.stop_requested())
            return;
        if (m_landmarks.empty() || chunk->offset - m_landmarks.back().offset >= ChunkReader::kDefaultBytes / 2)
            m_landmarks.push_back({lineAfter(m_continued.linesHeld()), chunk->offset});
        // Before the scan, since an escape can stand inside a trigger.
        std::string_view text = chunk->text;
        if (mayHaveCodes(text)) {
            text = withoutSpelledColours(text, m_uncoloured);
            text = hasEscapes(text) ? stripEscapes(text, m_stripped) : text;
        }
        readChunk(m_prefixes.splitsLines() ? m_continued.join(text) : text);
        if (m_options.onBytesRead)
            m_options.onBytesRead(chunk->text.size());
    }
    readChunk(m_continued.finish());
    m_stream.reset();
}

std::optional<Chunk> LineReader::nextChunk() {
    try {
        return m_chunks.next();
    } catch (const InputError&) {
        readChunk(m_continued.finish());
        m_stream.reset();
        throw;
    }
}

LineNumber LineReader::lineAfter(size_t lines) const {
    return static_cast<LineNumber>(std::min<uint64_t>(m_nextLine + lines, kLastLine - 1));
}

void LineReader::readChunk(std::string_view text) {
    readLines(text);
    if (m_history.size() > kHistoryBytes)
        m_history.erase(0, m_history.size() - kHistoryBytes);
    m_history += tailOf(text, kHistoryBytes);
    m_chunkSoFar = {};
}

void LineReader::readLines(std::string_view text) {
    const bool filters = m_options.scanner && !text.empty();
    const Interest always = filters ? m_options.untriggered : kEveryone;
    m_hits.clear();
    if (filters)
        m_options.scanner->scan(text, m_hits);
    auto hit = m_hits.cbegin();
    for (size_t start = 0; start < text.size();) {
        if (!m_wantsNext && always == 0) {
            const size_t goal = hit == m_hits.cend() ? text.size() : hit->end - 1;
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
        const bool isPlain = text[end] == '\n'; // it has neither parts nor links
        if (!isPlain)
            end = text.find('\n', end);
        Interest interest = always;
        for (; hit != m_hits.cend() && hit->end <= end + 1; ++hit)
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
