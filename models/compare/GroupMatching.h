#pragma once

#include "snapshot/Snapshot.h"

namespace flakescope {

/// One bug's groups in each of two snapshots. A side has none if the bug did not strike there, and several if it
/// keeps apart what the other joined.
using GroupMatch = std::array<std::vector<const GroupTally*>, 2>;

/// Every group of both snapshots, once. They match by id, then by a shared fingerprint, then where inlining, a poorer
/// report or a renamed Python file explains the difference and there is only one candidate.
std::vector<GroupMatch> matchGroups(const Snapshot& before, const Snapshot& after);

/// "a/b.py::Class::test" is "Class::test". Other names stay as they are.
std::string_view withoutPythonFile(std::string_view test);

} // namespace flakescope
