#include "input/ByteStream.h"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace flakescope {

InputError InputError::fromSystem(std::string_view what) {
    return InputError{std::string(what) + ": " + std::generic_category().message(errno)};
}

FileStamp stampOf(const struct stat& status) {
    return {static_cast<uint64_t>(status.st_size), status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

std::shared_ptr<File> File::open(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        throw InputError::fromSystem("cannot be opened");
    auto file = std::make_shared<File>(descriptor);
    struct stat status{};
    if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        throw InputError("skipped: not a regular file");
    file->m_sizeAtOpening = static_cast<uint64_t>(status.st_size);
    return file;
}

std::shared_ptr<File> File::temporary() {
    const char* const given = std::getenv("TMPDIR");
    const std::string folder = given && *given ? given : "/tmp";
    std::string failure = "needs a temporary file, which cannot be written in " + folder + " (TMPDIR)";
    std::string name = folder + "/flakescope-XXXXXX";
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0)
        throw InputError::fromSystem(failure);
    ::unlink(name.c_str());
    auto file = std::make_shared<File>(descriptor);
    file->m_writeFailure = std::move(failure);
    return file;
}

File::~File() {
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

size_t File::read(std::span<char> into) {
    const size_t count = std::exchange(m_isAtEnd, false) ? 0 : readAt(m_position, into);
    m_position += count;
    m_isAtEnd = count > 0 && count < into.size() && m_position == m_sizeAtOpening;
    return count;
}

size_t File::readAt(uint64_t offset, std::span<char> into) const {
    while (true) {
        const ssize_t count = ::pread(m_descriptor, into.data(), into.size(), static_cast<off_t>(offset));
        if (count >= 0)
            return static_cast<size_t>(count);
        if (errno != EINTR)
            throw InputError::fromSystem("cannot be read");
    }
}

void File::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(m_descriptor, bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(static_cast<size_t>(count));
        else if (errno != EINTR)
            throw InputError::fromSystem(m_writeFailure.empty() ? "cannot be written" : m_writeFailure);
    }
}

FileStamp File::stamp() const {
    struct stat status{};
    ::fstat(m_descriptor, &status);
    return stampOf(status);
}

std::string File::reopenPath() const {
    return "/proc/self/fd/" + std::to_string(m_descriptor);
}

size_t MemoryStream::read(std::span<char> into) {
    const size_t count = m_rest.copy(into.data(), into.size());
    m_rest.remove_prefix(count);
    return count;
}

PeekStream::PeekStream(ByteStream& inner) : m_inner(inner), m_head(kHeadBytes, '\0') {
    size_t size = 0;
    try {
        while (size < kHeadBytes && !m_ended) {
            const size_t count = inner.read(std::span(m_head).subspan(size));
            size += count;
            m_ended = count == 0;
        }
    } catch (const InputError& error) {
        if (size == 0)
            throw;
        m_error = error.what();
    }
    m_head.resize(size);
}

size_t PeekStream::read(std::span<char> into) {
    if (m_used < m_head.size()) {
        const size_t count = m_head.copy(into.data(), into.size(), m_used);
        m_used += count;
        return count;
    }
    if (m_error)
        throw InputError(*m_error);
    return m_ended ? 0 : m_inner.read(into);
}

} // namespace flakescope
