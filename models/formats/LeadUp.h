#pragma once

// What the lines just before a crash say about it.

#include "run/Incident.h"

namespace flakescope {

/// Keeps the lines that read like errors, and the last few. If `mayHoldCause`, a last line in which the program says
/// that it gives up ("fatal: invariant violated") becomes the start of the crash.
void addLeadUp(Incident& crash, std::vector<QuotedLine> lines, bool mayHoldCause);

} // namespace flakescope
