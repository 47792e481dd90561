#pragma once

#include "rules/JsonNode.h"

namespace flakescope {

/// The entries of "lines", and those of its short forms "facets", "crashes" and "results".
std::vector<LineRule> readLineRules(const JsonNode& file, Checking checking);

} // namespace flakescope
