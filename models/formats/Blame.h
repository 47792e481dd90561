#pragma once

#include "formats/Death.h"

namespace flakescope {

/// Settles which test a death, timeout or finding struck, once the whole log is read. Sets death.incident.test, and
/// death.row where the session has that attempt.
void settleBlame(Death& death, NameCache& names);

/// Whether one of the incident's frames is the function of the test.
bool framesName(const Incident& incident, std::string_view test);

} // namespace flakescope
