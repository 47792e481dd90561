#pragma once

// Collections that carry their own standings, so that whatever shows or filters one needs nothing else.

#include "snapshot/Load.h"
#include "snapshot/Snapshot.h"
#include "status/Standing.h"

namespace flakescope {

/// Throws HistoryError unless the file can be opened and is a history, though perhaps a damaged one.
void checkIsHistory(const std::string& file);

/// Reads a history to judge by, or returns `previous` if that is of the same file in the same state. Null if it was
/// stopped. Throws HistoryError.
std::shared_ptr<const Collection> loadBackground(const std::string& file, const LoadOptions& options,
                                                 const std::stop_token& stop,
                                                 const std::shared_ptr<const Collection>& previous = nullptr);

/// For LoadOptions::finish. `sharedEdits` are those of the collection's that apply to every folder: their `known`
/// entries do not make all groups new in logs that have none of those bugs.
void attachStandings(Collection& collection, std::shared_ptr<const Collection> background,
                     std::span<const GroupEdit> sharedEdits);

/// Null if the collection has no standings.
const Standing* standingOf(const Collection& collection, GroupId group);

/// The snapshot's groups: the new ones, then those that have returned, then the others.
std::vector<const GroupTally*> newsFirst(const Snapshot& snapshot);

} // namespace flakescope
