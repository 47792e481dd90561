#include "input/PipeCopy.h"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <map>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

namespace flakescope {
namespace {

struct KnownPipes {
    struct Entry {
        std::pair<dev_t, ino_t> identity;
        std::shared_ptr<const PipeCopy> copy;
    };
    std::mutex mutex;
    std::map<std::string, Entry> byPath;
};

KnownPipes& knownPipes() {
    static KnownPipes known;
    return known;
}

std::unique_ptr<File> openPipe(const std::string& path) {
    // Without O_NONBLOCK, opening a FIFO would wait for a writer, and could not be stopped.
    const int descriptor = path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        throw InputError::fromSystem("cannot be opened");
    return std::make_unique<File>(descriptor);
}

} // namespace

std::shared_ptr<const PipeCopy> PipeCopy::of(const std::string& path, Pipes pipes, const std::stop_token& stop) {
    struct stat status{};
    const bool isThere = (path == "-" ? ::fstat(STDIN_FILENO, &status) : ::stat(path.c_str(), &status)) == 0;
    const std::pair identity(status.st_dev, status.st_ino);
    KnownPipes& known = knownPipes();
    std::unique_lock lock(known.mutex);
    auto entry = known.byPath.find(path);
    if (entry == known.byPath.end() || (isThere && entry->second.identity != identity))
        entry =
            known.byPath.insert_or_assign(path, KnownPipes::Entry{identity, std::make_shared<PipeCopy>(path, pipes)})
                .first;
    std::shared_ptr<const PipeCopy> copy = entry->second.copy;
    lock.unlock();
    copy->await(pipes, stop);
    return copy;
}

bool PipeCopy::exists(const std::string& path) {
    const std::scoped_lock lock(knownPipes().mutex);
    return knownPipes().byPath.contains(path);
}

PipeCopy::PipeCopy(const std::string& path, Pipes pipes) : m_pipe(openPipe(path)), m_file(File::temporary()) {
    // For a command that must end, a FIFO that nobody writes to is empty.
    const bool waitsForWriter = path == "-" || pipes == Pipes::Follow;
    m_thread = std::jthread([this, waitsForWriter](const std::stop_token& stop) {
        std::optional<std::string> failure;
        try {
            copy(waitsForWriter, stop);
        } catch (const InputError& error) {
            failure = error.what();
        }
        m_pipe.reset();
        const std::scoped_lock lock(m_mutex);
        m_error = std::move(failure);
        m_isGrowing = false;
        m_ended.notify_all();
    });
}

void PipeCopy::copy(bool waitsForWriter, const std::stop_token& stop) {
    const File stopped(::eventfd(0, EFD_CLOEXEC));
    if (stopped.descriptor() < 0)
        throw InputError::fromSystem("cannot be read");
    const std::stop_callback wake(stop, [&] { ::eventfd_write(stopped.descriptor(), 1); });
    std::array<pollfd, 2> awaited{{{m_pipe->descriptor(), POLLIN}, {stopped.descriptor(), POLLIN}}};
    std::array<char, 64 << 10> buffer{};
    for (bool waits = waitsForWriter;; waits = true) {
        if (waits && ::poll(awaited.data(), awaited.size(), -1) < 0) {
            if (errno == EINTR)
                continue;
            throw InputError::fromSystem("cannot be read");
        }
        const ssize_t count = stop.stop_requested() ? 0 : ::read(m_pipe->descriptor(), buffer.data(), buffer.size());
        if (count == 0)
            return;
        if (count > 0)
            m_file->append({buffer.data(), static_cast<size_t>(count)});
        else if (errno != EINTR && errno != EAGAIN)
            throw InputError::fromSystem("cannot be read");
    }
}

void PipeCopy::await(Pipes pipes, const std::stop_token& stop) const {
    // Most pipes end at once, as from `cat`, and are then never shown as being written.
    constexpr std::chrono::milliseconds kTimeToEnd(500);
    const auto hasEnded = [this] { return !m_isGrowing; };
    std::unique_lock lock(m_mutex);
    if (pipes == Pipes::Follow)
        m_ended.wait_until(lock, stop, m_began + kTimeToEnd, hasEnded);
    else
        m_ended.wait(lock, stop, hasEnded);
    if (m_error)
        throw InputError(*m_error);
}

bool PipeCopy::isGrowing() const {
    const std::scoped_lock lock(m_mutex);
    return m_isGrowing;
}

} // namespace flakescope
