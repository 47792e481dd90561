#pragma once

#include "run/Ids.h"
#include "stats/Rate.h"

#include <string_view>
#include <vector>

namespace flakescope {

/// In the order of preference among those that mark the very same runs.
enum class SuspectKind : uint8_t { Facet, EarlierTest, Line, Onset };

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
    std::vector<Suspect> suspects; ///< strongest first
    bool hasTooFewRuns = false;    ///< to show even a cause that half of all runs have and every hit needs
};

} // namespace flakescope
