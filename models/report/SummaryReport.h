#pragma once

#include "report/Document.h"
#include "suspects/Suspects.h"

#include <functional>

namespace flakescope {

/// The most that a report lists of each kind. It says what it left out.
struct Extent {
    size_t groups = SIZE_MAX;
    size_t occurrences = 3; ///< per group
    size_t frames = 20;     ///< lines per stack
    size_t tests = SIZE_MAX;
    size_t other = 200; ///< problems, facets and lines of a message
    size_t lineBytes = 1000;
    bool isPaged = false; ///< it shows figures, whose numbers the text then does not repeat
};

/// The longest issue or comment that the common trackers take.
constexpr size_t kMarkdownLimit = 65'536;

class SourceFolder;
struct Standing;
struct Standings;
struct Trends;

struct SummaryInput {
    const Snapshot& snapshot;
    const Suspects* suspects = nullptr;                                 ///< null if they were not looked for
    const SourceFolder* source = nullptr;                               ///< from which faulting lines are quoted
    const Standings* standings = snapshot.collection().standings.get(); ///< of the snapshot's collection
    const Collection* background =
        snapshot.collection().background.get(); ///< the one that they were judged against, if any
    const Trends* trends = nullptr;             ///< of the snapshot; null if it has none

    /// Null without `standings`.
    const Standing* standingOf(GroupId group) const;
};

Document summaryDocument(const SummaryInput& input, const Extent& extent = {});
/// The text for a bug report.
Document groupDocument(const SummaryInput& input, const GroupTally& tally, const Extent& extent = {});

/// The markdown of the fullest document that has fewer than `limit` characters. 0 is no limit.
std::string markdownWithin(size_t limit, const std::function<Document(const Extent&)>& make);

/// The occurrence with the most to show.
IncidentRef bestExample(const Collection& collection, const GroupTally& tally);

} // namespace flakescope
