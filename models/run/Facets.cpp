#include "run/Facets.h"

#include "text/Strings.h"

namespace flakescope {

std::string facets::variant(int number) {
    return std::string(kVariant) + (number == 1 ? "" : std::to_string(number));
}

FacetRole roleOf(std::string_view facet) {
    if (facet == facets::kNumber)
        return FacetRole::Number;
    if (facet == facets::kSeed)
        return FacetRole::Seed;
    return skipPrefix(facet, facets::kVariant) && (facet.empty() || toNumber(facet)) ? FacetRole::Variant
                                                                                     : FacetRole::Other;
}

} // namespace flakescope
