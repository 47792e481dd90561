#pragma once

#include "run/Location.h"
#include "stats/Rate.h"

#include <string_view>
#include <vector>

namespace flakescope {

enum class SuspectKind : uint8_t { Facet, EarlierTest, Line, Onset };

/// Of suspects that mark the very same runs, the one with the lowest is named.
constexpr int rankOf(SuspectKind kind) {
    return kind == SuspectKind::Facet ? 0 : kind == SuspectKind::EarlierTest ? 1 : kind == SuspectKind::Line ? 2 : 3;
}

/// As in JSON: "earlier_test".
constexpr std::string_view nameOf(SuspectKind kind) {
    return kind == SuspectKind::Facet         ? "facet"
           : kind == SuspectKind::EarlierTest ? "earlier_test"
           : kind == SuspectKind::Line        ? "line"
                                              : "onset";
}

/// Something that sets a group's runs apart from the others that got as far. A lead, not a proof.
struct Suspect {
    SuspectKind kind;
    std::string value; ///< "name=value", a test, a masked line, or the path of the first run after an onset
    Rate with;
    Rate without;
    double p = 1;
    std::vector<RunLine> runsWith; ///< hits first, each at the line where the suspect shows
    std::vector<RunLine> runsWithout;
};

struct GroupSuspects {
    std::vector<Suspect> suspects;    ///< strongest first
    bool hasTooFewRuns = false;       ///< to show even a cause that half of all runs have and every hit needs
    std::vector<std::string> caveats; ///< for the user: what was left out of the search, each as a sentence
};

} // namespace flakescope
