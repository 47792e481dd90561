#pragma once

#include "formats/Format.h"
#include "rules/Rules.h"

namespace flakescope {

/// The facet, crash and result patterns of the user's rules.
std::vector<Pattern> linePatterns(const Rules& rules);
bool hasLinePatterns(const Rules& rules);

/// Reads lines by those patterns. `rules` must outlive it.
std::unique_ptr<Format> makeUserFormat(Assembler& assembler, const Rules& rules);

} // namespace flakescope
