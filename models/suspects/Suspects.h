#pragma once

#include "snapshot/Snapshot.h"
#include "suspects/Suspect.h"

#include <stop_token>

namespace flakescope {

/// By position in Snapshot::groups().
using Suspects = std::vector<GroupSuspects>;

/// What sets each group's runs apart. The chance that any suspect in the result is a fluke is at most 5%;
/// docs/statistics.md has the method. It reads logs again, so it takes about as long as loading did.
Suspects findSuspects(const Snapshot& snapshot, unsigned jobs = 0, const std::stop_token& stop = {});

/// Those of all groups, each once.
std::vector<std::string> caveatsOf(const Suspects& suspects);

/// `tally` is one of the snapshot's. Null if `suspects` is.
inline const GroupSuspects* suspectsOf(const Snapshot& snapshot, const Suspects* suspects, const GroupTally& tally) {
    return suspects ? &suspects->at(static_cast<size_t>(&tally - snapshot.groups().data())) : nullptr;
}

} // namespace flakescope
