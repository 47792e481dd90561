#pragma once

#include "formats/Assembler.h"

namespace flakescope {

/// The deaths of pytest-xdist's workers in one session, and the test that each was running.
class PytestWorkers {
public:
    explicit PytestWorkers(Assembler& assembler) : m_assembler(assembler) {}

    /// What a line says of a worker that died.
    struct Obituary {
        std::string_view worker;
        std::string_view message;
        std::string_view test; ///< empty in the first announcement, "node down"
    };
    static std::optional<Obituary> parseObituary(std::string_view text);

    void add(const Obituary& obituary);
    /// The worker failed `id`, which is the test that killed it if it has just died.
    void noteFailure(std::string_view worker, std::string_view id) { blame(worker, id, false); }
    void clear() { m_deaths.clear(); }

private:
    void blame(std::string_view worker, std::string_view id, bool isStated);

    Assembler& m_assembler;
    std::map<std::string, Death*, std::less<>> m_deaths; ///< by worker
};

} // namespace flakescope
