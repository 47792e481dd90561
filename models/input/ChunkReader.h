#pragma once

#include "input/ByteStream.h"

#include <array>

namespace flakescope {

size_t countLineFeeds(std::string_view text);

/// Whole lines, each ending in a line feed.
struct Chunk {
    std::string_view text;
    uint64_t offset = 0; ///< of its first byte in the stream
};

/// Cuts a stream into chunks of whole lines. Of a line over limits::kLineBytes it keeps the start and the end,
/// which is where a crash would be glued to it.
class ChunkReader {
public:
    /// Small enough to stay in the processor's cache between the read and the scans.
    static constexpr size_t kDefaultBytes = 64 << 10;

    explicit ChunkReader(ByteStream& stream, size_t chunkBytes = kDefaultBytes);
    /// From now on, a chunk stays valid for one call longer.
    void keepTwoChunks();

    /// The chunk is valid until the next call. A read error is thrown only after all bytes before it were returned.
    std::optional<Chunk> next();
    bool cutALine() const { return m_cutALine; }

private:
    struct Buffer;
    size_t fill();
    void addToPartial(std::string_view bytes);
    Chunk takePartial(uint64_t end);
    Chunk handOut(std::string_view text, uint64_t end);

    ByteStream& m_stream;
    size_t m_chunkBytes;
    std::unique_ptr<Buffer, void (*)(Buffer*)> m_buffer;
    std::unique_ptr<Buffer, void (*)(Buffer*)> m_otherBuffer{nullptr, nullptr}; ///< if two chunks are kept
    bool m_isBufferHandedOut = false;
    std::string m_partial;                  ///< the line that the last read ended in
    std::array<std::string, 2> m_longLines; ///< the last two returned lines that were too long for the buffer
    size_t m_longLineCount = 0;
    std::string_view m_waiting; ///< read, and not yet returned
    uint64_t m_bytesRead = 0;
    uint64_t m_nextOffset = 0;
    bool m_ended = false;
    bool m_cutALine = false;
    std::optional<std::string> m_error;
};

} // namespace flakescope
