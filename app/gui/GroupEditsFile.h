#pragma once

// The user's edits of groups, as a rules file in the configuration folder. All windows of all processes share it.

#include "rules/Rules.h"

#include <QString>

#include <functional>

namespace flakescope {

QString groupEditsFile();

/// None if there is no file. Throws std::runtime_error, which names the file and the cause.
std::vector<GroupEdit> readGroupEdits();

/// Applies `change` to what the file holds now, while no other window can, and returns the result. Throws as
/// readGroupEdits() does, and then leaves the file as it was; so a file that cannot be read is never replaced.
std::vector<GroupEdit> changeGroupEdits(const std::function<void(std::vector<GroupEdit>&)>& change);

} // namespace flakescope
