#pragma once

#include "formats/EventWriter.h"

namespace flakescope {

/// The deaths of pytest-xdist's workers in one session, and the test that each was running.
class PytestWorkers {
public:
    explicit PytestWorkers(EventWriter& events) : m_events(events) {}

    /// What a line says of a worker that died.
    struct Loss {
        std::string_view worker;
        std::string_view message;
        std::string_view test; ///< empty in the first announcement, "node down"
    };
    static std::optional<Loss> parseLoss(std::string_view text);

    void add(const Loss& loss);
    /// The worker failed `id`, which is the test that killed it if it has just died.
    void noteFailure(std::string_view worker, std::string_view id) { nameTest(worker, id, false); }
    void clear() { m_deaths.clear(); }

private:
    void nameTest(std::string_view worker, std::string_view id, bool isStated);

    EventWriter& m_events;
    std::map<std::string, Report*, std::less<>> m_deaths; ///< by worker
};

} // namespace flakescope
