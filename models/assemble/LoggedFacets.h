#pragma once

#include "formats/ParsedLog.h"

#include <span>

namespace flakescope {

/// Gives each of a log's runs the values that stand in its lines. A better trusted value replaces another. Among equals
/// the first stands, except that a later installation or listing replaces an earlier one.
void addLoggedFacets(std::span<Run> runs, std::vector<FacetValue> values);

} // namespace flakescope
