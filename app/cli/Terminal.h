#pragma once

#include <cstdio>
#include <string_view>

namespace flakescope::cli {

/// "flakescope-cli: ..." on standard error, made safe for a terminal.
void warn(std::string_view message);
/// Replaces the last line on standard error, if that is a terminal. Empty clears it.
void showProgress(std::string_view text);
bool isTerminal(std::FILE* stream);

} // namespace flakescope::cli
