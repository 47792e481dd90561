#pragma once

#include "run/Incident.h"

namespace flakescope {

/// Whether a shell or a CI system printed the line to show what it runs.
bool isEchoedCommand(std::string_view line);

/// The last command that a shell echoed (`set -x`, "$ ", a CI step), with the variables set just before it.
std::optional<QuotedLine> echoedCommand(const std::vector<QuotedLine>& lines);

} // namespace flakescope
