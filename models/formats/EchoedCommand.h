#pragma once

#include "run/Incident.h"

namespace flakescope {

/// Whether a shell or a CI system printed the line to show what it runs.
bool isEchoedCommand(std::string_view line);

/// The last command that a shell echoed (`set -x`, "$ ", a CI step), with the variables set just before it and
/// those that were exported for a test runner. A step's script comes whole, with its line ends. The text is empty if
/// something began whose command the log does not show, such as an action: then no earlier command is the right one.
std::optional<QuotedLine> echoedCommand(const std::vector<QuotedLine>& lines);

} // namespace flakescope
