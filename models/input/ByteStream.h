#pragma once

#include "run/Artifact.h"

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include <sys/stat.h>

namespace flakescope {

FileStamp stampOf(const struct stat& status);

/// Says why an input cannot be read. Whoever catches it knows which input it was.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    /// Describes errno.
    static InputError fromSystem(std::string_view what);
};

class ByteStream {
public:
    ByteStream() = default;
    ByteStream(const ByteStream&) = delete;
    ByteStream& operator=(const ByteStream&) = delete;
    virtual ~ByteStream() = default;

    /// Returns how many bytes it read, which is 0 only at the end. Throws InputError.
    virtual size_t read(std::span<char> into) = 0;
};

/// An open file. It is read with pread and never mapped: a log truncated while mapped would kill the process.
class File final : public ByteStream {
public:
    /// Throws InputError, also for what is not a regular file, since a FIFO would block.
    static std::shared_ptr<File> open(const std::string& path);
    /// Has no name, and goes when it is closed.
    static std::shared_ptr<File> temporary();

    explicit File(int descriptor) : m_descriptor(descriptor) {}
    ~File() override;

    size_t read(std::span<char> into) override;
    size_t readAt(uint64_t offset, std::span<char> into) const;
    void append(std::string_view bytes);
    FileStamp stamp() const;
    /// A path by which this process can open the file again, even if it has no name.
    std::string reopenPath() const;
    int descriptor() const { return m_descriptor; }

private:
    int m_descriptor;
    uint64_t m_position = 0;
    uint64_t m_sizeAtOpening = 0;
    bool m_isAtEnd = false;     ///< the last read showed it, which spares thousands of small logs a system call each
    std::string m_writeFailure; ///< of a temporary file, whose folder is at fault and not the input
};

/// Reads a file from an offset on, without disturbing its other readers.
class FileTail final : public ByteStream {
public:
    FileTail(const File& file, uint64_t offset) : m_file(file), m_offset(offset) {}
    size_t read(std::span<char> into) override {
        const size_t count = m_file.readAt(m_offset, into);
        m_offset += count;
        return count;
    }

private:
    const File& m_file;
    uint64_t m_offset;
};

/// Reads bytes that the caller keeps alive.
class MemoryStream final : public ByteStream {
public:
    explicit MemoryStream(std::string_view bytes) : m_rest(bytes) {}
    size_t read(std::span<char> into) override;

private:
    std::string_view m_rest;
};

/// Shows the start of a stream without using it up.
class PeekStream final : public ByteStream {
public:
    static constexpr size_t kHeadBytes = 8 << 10;

    explicit PeekStream(ByteStream& inner);
    /// The first kHeadBytes, or all if there are fewer.
    std::string_view head() const { return m_head; }
    void skip(size_t bytes) { m_used += bytes; }
    size_t read(std::span<char> into) override;

private:
    ByteStream& m_inner;
    std::string m_head;
    size_t m_used = 0;
    bool m_ended = false;
    std::optional<std::string> m_error; ///< kept until the bytes before it have been read
};

} // namespace flakescope
