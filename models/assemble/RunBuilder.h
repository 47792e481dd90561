#pragma once

#include "formats/Record.h"

namespace flakescope {

/// Uses up the record of a log. Gives one run, or with `splitSessions` one for each session that is not inside another.
/// The runs have no path or source yet.
std::vector<Run> buildRuns(Record& record, NameCache& names, Budget& budget, bool splitSessions);

} // namespace flakescope
