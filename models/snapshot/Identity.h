#pragma once

// What tells artifacts and runs apart by their content, wherever their files lie. It is computed only on request, by
// reading them again: hashing while loading would cost a large share of the reading time (docs/runs.md).

#include "snapshot/Collection.h"

#include <stop_token>

namespace flakescope {

/// XXH3 with 128 bits, which is the same on every machine.
struct ContentHash {
    uint64_t high = 0;
    uint64_t low = 0;

    auto operator<=>(const ContentHash&) const = default;
};

struct RunIdentity {
    /// By ArtifactId, of the decoded text: packing a log does not change it.
    std::vector<ContentHash> artifacts;
    /// Of those and of the lines that the run spans. Runs whose files are equal byte for byte have the same.
    ContentHash run;
};

/// For each of `runs`, which are distinct. None for a run whose files have changed or gone since they were loaded.
std::vector<std::optional<RunIdentity>> identify(const Collection& collection, std::span<const RunId> runs,
                                                 unsigned jobs = 0, const std::stop_token& stop = {});

} // namespace flakescope
