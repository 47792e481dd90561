#pragma once

#include "input/ByteStream.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace flakescope {

/// How much of a pipe is awaited.
enum class Pipes : uint8_t {
    ReadToEnd,
    Follow, ///< what has come so far; the copy grows on, like a log that is still being written
};

/// What a pipe gives, in a temporary file that a thread fills. A pipe can be read only once, so the process keeps one
/// copy of each, which every load shares. Thread-safe.
class PipeCopy {
public:
    /// Of a FIFO, or of standard input for "-". Waits as `pipes` says, or until `stop`. Throws InputError, also if a
    /// part of the pipe was lost.
    static std::shared_ptr<const PipeCopy> of(const std::string& path, Pipes pipes, const std::stop_token& stop);
    /// Whether of() has made a copy for this path, which may since have been removed.
    static bool exists(const std::string& path);

    PipeCopy(const std::string& path, Pipes pipes);

    const File& file() const { return *m_file; }
    bool isGrowing() const;

private:
    void copy(bool waitsForWriter, const std::stop_token& stop);
    void await(Pipes pipes, const std::stop_token& stop) const;

    std::unique_ptr<File> m_pipe; ///< closed when the copy ends, so that the writer is not left blocked
    std::shared_ptr<File> m_file;
    std::chrono::steady_clock::time_point m_began = std::chrono::steady_clock::now();
    mutable std::mutex m_mutex;
    mutable std::condition_variable_any m_ended;
    bool m_isGrowing = true;
    std::optional<std::string> m_error;
    std::jthread m_thread;
};

} // namespace flakescope
