#include "input/ChunkReader.h"

#include "run/Limits.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace flakescope {

#if defined(__x86_64__) && !defined(__clang__)
[[gnu::target_clones("avx2", "default")]]
#endif
size_t countLineFeeds(std::string_view text) {
    using Bytes [[gnu::vector_size(32)]] = signed char;
    constexpr size_t kRoundsBeforeOverflow = 127;
    size_t count = 0;
    while (text.size() >= 4 * sizeof(Bytes)) {
        Bytes sums{};
        const size_t rounds = std::min(text.size() / sizeof(Bytes), kRoundsBeforeOverflow);
        for (size_t i = 0; i < rounds; ++i) {
            Bytes bytes;
            std::memcpy(&bytes, text.data() + i * sizeof(Bytes), sizeof(Bytes));
            sums -= bytes == '\n';
        }
        for (size_t i = 0; i < sizeof(Bytes); ++i)
            count += static_cast<unsigned char>(sums[i]);
        text.remove_prefix(rounds * sizeof(Bytes));
    }
    return count + static_cast<size_t>(std::ranges::count(text, '\n'));
}

/// The first half takes the line carried over, so that every read lands at the same aligned address.
struct ChunkReader::Buffer {
    alignas(4096) std::array<char, 2 * kDefaultBytes> bytes;

    char* readArea() { return bytes.data() + kDefaultBytes; }

    /// Each thread keeps one for its next reader; with many small logs, making them would cost more than reading.
    static std::unique_ptr<Buffer>& spare() {
        thread_local std::unique_ptr<Buffer> buffer;
        return buffer;
    }
};

ChunkReader::ChunkReader(ByteStream& stream, size_t chunkBytes)
    : m_stream(stream), m_chunkBytes(std::clamp<size_t>(chunkBytes, 1, kDefaultBytes)),
      m_buffer(Buffer::spare() ? Buffer::spare().release() : new Buffer,
               [](Buffer* used) { Buffer::spare().reset(used); }) {}

void ChunkReader::keepTwoChunks() {
    m_otherBuffer = {new Buffer, m_buffer.get_deleter()};
}

size_t ChunkReader::fill() {
    if (m_otherBuffer && std::exchange(m_isBufferHandedOut, false))
        m_buffer.swap(m_otherBuffer);
    size_t count = 0;
    try {
        count = m_ended ? 0 : m_stream.read({m_buffer->readArea(), m_chunkBytes});
    } catch (const InputError& error) {
        m_error = error.what();
    }
    m_ended = count == 0;
    m_bytesRead += count;
    return count;
}

void ChunkReader::addToPartial(std::string_view bytes) {
    m_partial += bytes;
    if (m_partial.size() > 2 * limits::kLineBytes) {
        m_partial.erase(limits::kLineBytes / 2, m_partial.size() - limits::kLineBytes);
        m_cutALine = true;
    }
}

Chunk ChunkReader::takePartial(uint64_t end) {
    if (m_partial.size() > limits::kLineBytes) {
        m_partial.erase(limits::kLineBytes / 2, m_partial.size() - limits::kLineBytes);
        m_cutALine = true;
    }
    std::string& line = m_longLines[m_longLineCount++ % m_longLines.size()];
    line.swap(m_partial);
    m_partial.clear();
    line += '\n';
    return handOut(line, end);
}

Chunk ChunkReader::handOut(std::string_view text, uint64_t end) {
    const Chunk chunk{text, m_nextOffset};
    m_nextOffset = end;
    return chunk;
}

std::optional<Chunk> ChunkReader::next() {
    while (true) {
        if (m_waiting.empty()) {
            const size_t count = fill();
            m_waiting = {m_buffer->readArea(), count};
        }
        if (m_waiting.empty()) {
            if (!m_partial.empty())
                return takePartial(m_bytesRead);
            if (m_error)
                throw InputError(*m_error);
            return std::nullopt;
        }
        const auto* last = static_cast<const char*>(::memrchr(m_waiting.data(), '\n', m_waiting.size()));
        if (!last) {
            addToPartial(m_waiting);
            m_waiting = {};
            continue;
        }
        if (m_partial.size() > kDefaultBytes) {
            const size_t first = m_waiting.find('\n');
            addToPartial(m_waiting.substr(0, first));
            m_waiting.remove_prefix(first + 1);
            return takePartial(m_bytesRead - m_waiting.size());
        }
        // With a line carried over, m_waiting starts at the read area, and there is room for that line before it.
        char* const start = m_buffer->readArea() + (m_waiting.data() - m_buffer->readArea()) - m_partial.size();
        m_partial.copy(start, m_partial.size());
        m_partial.assign(last + 1, m_waiting.data() + m_waiting.size());
        m_waiting = {};
        m_isBufferHandedOut = true;
        return handOut({start, last + 1}, m_bytesRead - m_partial.size());
    }
}

} // namespace flakescope
