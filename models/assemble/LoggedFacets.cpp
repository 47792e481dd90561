#include "assemble/LoggedFacets.h"

#include <algorithm>

namespace flakescope {
namespace {

bool replaces(Trust later, Trust earlier) {
    constexpr std::array kWeakestFirst{Trust::Hint, Trust::Stated, Trust::Installed, Trust::Listed};
    if (later == earlier)
        return later == Trust::Installed || later == Trust::Listed;
    return std::ranges::find(kWeakestFirst, later) > std::ranges::find(kWeakestFirst, earlier);
}

} // namespace

void addLoggedFacets(std::span<Run> runs, std::vector<FacetValue> values) {
    std::map<std::pair<const Run*, std::string_view>, Trust> trust;
    for (FacetValue& facet : values) {
        Run& run = *std::ranges::lower_bound(runs, facet.line, {}, &Run::lastLine);
        const auto [known, isNew] =
            trust.emplace(std::pair<const Run*, std::string_view>(&run, facet.name), facet.trust);
        if (isNew || replaces(facet.trust, known->second)) {
            known->second = facet.trust;
            run.loggedFacets[facet.name] = std::move(facet.value);
        }
    }
    for (Run& later : runs.subspan(1)) { // the machine is described once, at the top
        for (const auto& facet : runs[0].loggedFacets) {
            if (facet.first != facets::kSeed)
                later.loggedFacets.insert(facet);
        }
    }
}

} // namespace flakescope
