#include "formats/runners/PytestWorkers.h"

#include "formats/Blame.h"
#include "formats/Format.h"

namespace flakescope {
namespace {

// worker 'gw3' crashed while running 'a.py::t'
const Pattern kWorkerCrashed(R"(worker '(gw\d+)' crashed while running ['"](.+)['"]$)");
// [gw3] node down: Not properly terminated
const Pattern kNodeDown(R"(\[(gw\d+)\] node down: Not properly terminated)");

} // namespace

std::optional<PytestWorkers::Obituary> PytestWorkers::parseObituary(std::string_view text) {
    if (const Match down = contains(text, "] node down") ? kNodeDown.match(text) : Match())
        return Obituary{down[1], down[0], {}};
    const Match crashed = contains(text, "crashed while running") ? kWorkerCrashed.match(text) : Match();
    if (crashed && !isQuoted(text, crashed.begin()))
        return Obituary{crashed[1], crashed[0], crashed[2]};
    return std::nullopt;
}

void PytestWorkers::add(const Obituary& obituary) {
    if (obituary.test.empty() || !m_deaths.contains(obituary.worker))
        m_deaths[std::string(obituary.worker)] = &m_assembler.announce(
            {.witness = Witness::Parent, .reporter = "pytest-xdist", .message = obituary.message});
    if (!obituary.test.empty())
        blame(obituary.worker, obituary.test, true);
}

/// The dumps of workers that die together come in any order, so the frames choose among them.
void PytestWorkers::blame(std::string_view worker, std::string_view id, bool isStated) {
    const auto own = m_deaths.find(worker);
    if (own == m_deaths.end() || (own->second->incident.test && !isStated))
        return;
    for (auto& [other, death] : m_deaths) {
        if (!own->second->incident.test && !death->incident.test && !framesName(own->second->incident, id) &&
            framesName(death->incident, id))
            std::swap(own->second, death);
    }
    own->second->incident.test = m_assembler.testNamed(id);
}

} // namespace flakescope
