#include "tables/Selection.h"

#include <algorithm>

namespace flakescope {
namespace {

Location outcomeOf(const AnalysedRun& run) {
    if (const std::optional<uint32_t> main = run.mainIncident())
        return run.incidents[*main].location();
    return run.outcomeAt.line > 0 ? std::max(run.outcomeAt, Location{.line = run.firstLine})
                                  : Location{.line = run.firstLine};
}

} // namespace

void Selection::moveTo(const Collection& owner, RunLine place) {
    const AnalysedRun& chosen = owner[place.run];
    const bool isGiven = place.at.line > 0 && place.at.artifact.value() < chosen.artifacts.size();
    const Location at = isGiven ? place.at : outcomeOf(chosen);
    run = chosen.path;
    artifact = chosen.artifacts[at.artifact.value()]->path;
    line = at.line;
    if (const auto found = std::ranges::find(chosen.incidents, at, &Incident::location);
        found != chosen.incidents.end())
        group = owner[owner.grouping.groupOf({place.run, static_cast<uint32_t>(found - chosen.incidents.begin())})].id;
}

std::optional<RunLine> Selection::placeIn(const Collection& collection) const {
    const std::optional<RunId> id = runIn(collection);
    if (!id)
        return std::nullopt;
    const auto& files = collection[*id].artifacts;
    const auto file = std::ranges::find(files, artifact, &Artifact::path);
    return RunLine{*id, file == files.end() ? outcomeOf(collection[*id])
                                            : Location{ArtifactId(static_cast<size_t>(file - files.begin())), line}};
}

std::optional<IncidentRef> Selection::incidentIn(const Collection& collection) const {
    const std::optional<RunLine> place = placeIn(collection);
    if (!place)
        return std::nullopt;
    const std::vector<Incident>& incidents = collection[place->run].incidents;
    const std::optional<GroupId> wanted = groupIn(collection);
    std::optional<IncidentRef> found;
    for (auto at = std::ranges::lower_bound(incidents, place->at, {}, &Incident::location);
         at != incidents.end() && at->location() == place->at; ++at) {
        const IncidentRef ref{place->run, static_cast<uint32_t>(at - incidents.begin())};
        if (!found || collection.grouping.groupOf(ref) == wanted)
            found = ref;
    }
    return found;
}

} // namespace flakescope
