#pragma once

#include "formats/Record.h"

namespace flakescope {

/// With the whole log in view, sorts the reports by whether the process died of them. Afterwards record.deaths holds
/// only crashes: not what a timeout killed, what a passing test printed, or what a sanitizer let go on.
void settleSurvival(Record& record);

} // namespace flakescope
