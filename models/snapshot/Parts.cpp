#include "snapshot/Parts.h"

#include "text/Strings.h"

#include <algorithm>

namespace flakescope {

void GatheredRun::add(std::span<const size_t> parts, Role role) {
    for (const size_t part : parts)
        members.push_back({part, members.empty() ? Role::Main : role});
}

Parts::Parts(std::span<const AnalysedRun> all) : m_all(all), m_isTaken(all.size()) {
    m_names.reserve(all.size());
    for (const AnalysedRun& part : all) {
        const Artifact& artifact = *part.artifacts[0];
        m_names.push_back(afterLast(artifact.memberName.empty() ? artifact.file : artifact.memberName, "/"));
    }
}

std::string_view folderOf(std::string_view place) {
    return place.substr(0, place.rfind('/') + 1);
}

std::string_view parentOf(std::string_view folder) {
    skipSuffix(folder, "/");
    return folderOf(folder);
}

bool showsTrouble(const Run& run) {
    return isTrouble(run.outcome) || std::ranges::any_of(run.incidents, [](const Incident& incident) {
               return incident.kind != IncidentKind::Finding && !incident.retried;
           });
}

} // namespace flakescope
