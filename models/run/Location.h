#pragma once

#include "run/Ids.h"

namespace flakescope {

/// A position in Run::artifacts.
using ArtifactId = Index<struct ArtifactTag, uint16_t>;
constexpr ArtifactId kMainArtifact;

/// Where a piece of evidence stands. Its byte offset follows from Artifact::landmarks, so that millions of test results
/// need not each hold one.
struct Location {
    ArtifactId artifact;
    LineNumber line = 0;

    auto operator<=>(const Location&) const = default;
};

/// A location in one of the open runs. Line 0 stands for the one that best shows the run's outcome.
struct RunLine {
    RunId run;
    Location at;
};

} // namespace flakescope
