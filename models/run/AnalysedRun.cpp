#include "run/AnalysedRun.h"

namespace flakescope {

std::string_view reasonFor(Exclusion exclusion) {
    switch (exclusion) {
    case Exclusion::CutShort:
        return "its trial has not run to its end";
    case Exclusion::BeingWritten:
        return "it is still being written";
    case Exclusion::NoResult:
        return "it has no tests and no exit status";
    case Exclusion::Repeated:
        return "it reports the same session as another log";
    }
    return {};
}

std::string_view AnalysedRun::facet(std::string_view name) const {
    const auto found = facets.find(name);
    return found == facets.end() ? std::string_view() : found->second;
}

const std::string& AnalysedRun::pathOf(ArtifactId artifact) const {
    return artifact == kMainArtifact ? path : artifacts.at(artifact.value())->path;
}

std::string AnalysedRun::placeOf(Location location) const {
    return pathOf(location.artifact) + ':' + std::to_string(location.line);
}

} // namespace flakescope
