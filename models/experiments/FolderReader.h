#pragma once

#include "snapshot/Snapshot.h"

#include <chrono>
#include <future>
#include <stop_token>

namespace flakescope {

/// Reads a folder of trials on another thread as it fills, so that no trial waits for the parser.
class FolderReader {
public:
    explicit FolderReader(std::string folder) : m_folder(std::move(folder)) {}
    FolderReader(const FolderReader&) = delete;
    FolderReader& operator=(const FolderReader&) = delete;
    ~FolderReader() { m_stop.request_stop(); }

    /// The latest that is known; null at first. Reads again, after a rest, if more trials have finished.
    SharedSnapshot latest(unsigned finished);
    /// Reads all that is there now, and waits for it.
    SharedSnapshot readAll();

private:
    SharedSnapshot read(const SharedSnapshot& previous, unsigned jobs) const;

    std::string m_folder;
    SharedSnapshot m_latest;
    unsigned m_finished = 0;
    std::chrono::steady_clock::time_point m_restsUntil;
    std::stop_source m_stop;
    std::future<SharedSnapshot> m_reading;
};

} // namespace flakescope
