#include "search/LogText.h"

#include "input/ChunkReader.h"
#include "input/Escapes.h"
#include "input/LogFiles.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {

namespace {

/// All that can be decoded: the damage in a log was reported when it was analysed. Throws InputError if the copy
/// cannot be written.
std::shared_ptr<File> decodedCopy(TextStream& text, const std::stop_token& stop) {
    std::shared_ptr<File> copy = File::temporary();
    std::vector<char> buffer(ChunkReader::kDefaultBytes);
    const auto readMore = [&]() -> size_t {
        try {
            return text.read(buffer);
        } catch (const InputError&) {
            return 0;
        }
    };
    for (size_t count = readMore(); count > 0 && !stop.stop_requested(); count = readMore())
        copy->append({buffer.data(), count});
    return copy;
}

} // namespace

LogText::LogText(const Artifact& source, const std::stop_token& stop) {
    std::string problem = "is no longer in its archive";
    const auto onLog = [&](const OpenLog& log) {
        if (log.member != source.member)
            return Visit::Continue;
        try {
            const std::optional<uint64_t> start = log.compressed ? std::nullopt : log.text.verbatimFrom();
            m_file = start ? File::open(source.file) : decodedCopy(log.text, stop);
            m_start = start.value_or(0);
        } catch (const InputError& error) {
            problem = error.what();
        }
        return Visit::Stop;
    };
    visitLogs(source.file,
              {onLog, [&](const std::string& /*name*/, const std::string& message) { problem = message; }});
    try {
        if (!m_file)
            throw InputError(problem);
        const bool hasChanged = File::open(source.file)->stamp() != source.stamp;
        if (hasChanged)
            m_note = "This file has changed since it was analysed.";
        m_landmarks = source.landmarks;
        m_lineCount = source.lineCount;
        if (hasChanged || m_landmarks.empty())
            index(stop);
    } catch (const InputError& error) {
        m_note = std::string("This log ") + error.what();
        m_lineCount = 0;
    }
}

void LogText::index(const std::stop_token& stop) {
    m_landmarks.clear();
    m_lineCount = 0;
    FileTail tail(*m_file, m_start);
    ChunkReader reader(tail);
    for (std::optional<Chunk> chunk = reader.next(); chunk && !stop.stop_requested(); chunk = reader.next()) {
        m_landmarks.push_back({m_lineCount + 1, chunk->offset});
        m_lineCount += static_cast<LineNumber>(countLineFeeds(chunk->text));
    }
}

void LogText::readBlock(size_t block) const {
    // A block is about one chunk. Only its last line can be longer than this, and is cut anyway.
    constexpr uint64_t kMostBytes = 4 * ChunkReader::kDefaultBytes;
    const uint64_t offset = m_landmarks[block].offset;
    m_bytes.resize(block + 1 < m_landmarks.size() ? std::min(m_landmarks[block + 1].offset - offset, kMostBytes)
                                                  : kMostBytes);
    try {
        m_bytes.resize(m_file->readAt(m_start + offset, m_bytes));
    } catch (const InputError&) {
        m_bytes.clear();
    }
    m_lines = split(m_bytes, '\n');
    m_block = block;
}

std::string LogText::line(LineNumber number) const {
    if (number < 1 || number > m_lineCount || m_landmarks.empty())
        return {};
    const auto block =
        static_cast<size_t>(std::ranges::upper_bound(m_landmarks, number, {}, &Landmark::line) - m_landmarks.begin()) -
        1;
    const std::scoped_lock lock(m_mutex);
    if (block != m_block)
        readBlock(block);
    const size_t index = number - m_landmarks[block].line;
    std::string stripped;
    const std::string_view text =
        trimRight(stripEscapes(index < m_lines.size() ? m_lines[index] : std::string_view(), stripped));
    // Of a progress bar, the last redrawings matter.
    const size_t cut =
        text.size() > kLineBytes ? text.find('\r', text.size() - kLineBytes / 8) : std::string_view::npos;
    const std::string shown =
        cut == std::string_view::npos ? shortened(text, kLineBytes) : "…" + std::string(text.substr(cut));
    return printable(replaceAll(shown, "\r", " ↵ "));
}

} // namespace flakescope
