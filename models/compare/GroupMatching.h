#pragma once

#include "snapshot/Snapshot.h"

namespace flakescope {

/// One bug's groups in each of two snapshots. A side has none if the bug did not occur there, and several if it
/// keeps apart what the other joined.
using GroupMatch = std::array<std::vector<const GroupTally*>, 2>;

/// Every group of both snapshots, once. They match by an id of their own, then by a broad id, then where inlining, a
/// poorer report, or a renamed file or program explains the difference and there is only one candidate.
std::vector<GroupMatch> matchGroups(const Snapshot& before, const Snapshot& after);

} // namespace flakescope
