#include "experiments/FolderReader.h"

#include "snapshot/Load.h"

namespace flakescope {

SharedSnapshot FolderReader::latest(unsigned finished) {
    const auto now = std::chrono::steady_clock::now();
    if (m_reading.valid() && m_reading.wait_for(Duration(0)) == std::future_status::ready) {
        m_latest = m_reading.get();
        m_restsUntil = now + std::chrono::seconds(1);
    }
    if (!m_reading.valid() && finished != m_finished && now >= m_restsUntil) {
        m_finished = finished;
        m_reading = std::async(std::launch::async, [this, previous = m_latest] { return read(previous, 1); });
    }
    return m_latest;
}

SharedSnapshot FolderReader::readAll() {
    return read(m_reading.valid() ? m_reading.get() : m_latest, 0);
}

SharedSnapshot FolderReader::read(const SharedSnapshot& previous, unsigned jobs) const {
    auto all =
        load({m_folder}, {.jobs = jobs}, m_stop.get_token(), nullptr, previous ? &previous->collection() : nullptr);
    return all ? std::make_shared<const Snapshot>(std::move(all)) : nullptr;
}

} // namespace flakescope
