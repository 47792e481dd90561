#pragma once

#include "snapshot/Filter.h"

namespace flakescope {

/// What the user has selected. It names things by path and id, so it outlives a reload; the positions that it stands
/// for are looked up in the collection that they are to be used with.
struct Selection {
    std::string run;
    std::string artifact; ///< the path of the run's file that `line` is in
    LineNumber line = 0;
    std::string group;
    std::shared_ptr<const RunChoice> runs; ///< those behind the number that was clicked

    /// Selects that place, and the group of an incident there. Line 0 is the one that best shows the run's outcome.
    void moveTo(const Collection& owner, RunLine place);

    std::optional<RunId> runIn(const Collection& collection) const { return collection.runAt(run); }
    /// If the run no longer has the file, its outcome's place.
    std::optional<RunLine> placeIn(const Collection& collection) const;
    std::optional<GroupId> groupIn(const Collection& collection) const { return collection.grouping.withId(group); }
    /// The one at the selected line.
    std::optional<IncidentRef> incidentIn(const Collection& collection) const;

    bool operator==(const Selection&) const = default;
};

} // namespace flakescope
