#pragma once

#include "rules/JsonNode.h"

namespace flakescope {

/// Those of the files that are built in are our own.
inline Pattern patternOf(std::string source, Checking checking) {
    return checking == Checking::Full ? Pattern::ofUser(std::move(source)) : Pattern(std::move(source));
}

/// The entries of "lines", and those of its short forms "facets", "crashes" and "results".
std::vector<LineRule> readLineRules(const JsonNode& file, Checking checking);

} // namespace flakescope
