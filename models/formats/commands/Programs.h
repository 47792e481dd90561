#pragma once

// What is known of the programs that stand around a test runner in a command.

#include "formats/commands/ShellWords.h"

namespace flakescope {

/// The position among the words of the program that gets the arguments, past launchers such as `timeout 60` and
/// `uv run`. The command must have a word.
size_t programPosition(const ShellCommand& command);

/// That program's file name.
std::string_view programName(const ShellCommand& command);

/// Whether the command fetches, installs, moves or deletes, and so cannot be the one that ran tests.
bool onlyPrepares(const ShellCommand& command);

} // namespace flakescope
