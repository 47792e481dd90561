#pragma once

// A facet is a property of a run, by name. The names that flakescope itself acts on stand here and nowhere else.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace flakescope {

using Facets = std::map<std::string, std::string, std::less<>>;

namespace facets {
constexpr std::string_view kNumber = "number";
constexpr std::string_view kSeed = "seed";
constexpr std::string_view kHost = "host";
constexpr std::string_view kVariant = "variant";

/// Counted from 1: "variant", "variant2".
std::string variant(int number);
} // namespace facets

enum class FacetRole : uint8_t {
    Number,  ///< the run's place in a series, from its path
    Seed,    ///< of the order of its tests
    Variant, ///< what the user put in the paths to compare
    Other,
};

FacetRole roleOf(std::string_view facet);

/// Whether each run is expected to have a value of its own.
constexpr bool isPerRun(FacetRole role) {
    return role == FacetRole::Number || role == FacetRole::Seed;
}

} // namespace flakescope
