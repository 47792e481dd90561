#pragma once

// What `flakescope-cli explain` prints: a trace for each artifact of a run.

#include "assemble/Trace.h"
#include "report/Document.h"

namespace flakescope {

/// A list that is longer than `mostRows` is cut, and says so.
Document traceDocument(const std::vector<Trace>& traces, size_t mostRows);
std::string traceJson(const std::vector<Trace>& traces);

} // namespace flakescope
