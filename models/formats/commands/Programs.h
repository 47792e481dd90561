#pragma once

// What is known of the programs that stand around a test runner in a command.

#include "formats/commands/ShellWords.h"

namespace flakescope {

/// The position among the words of the program that gets the arguments, past launchers such as `timeout 60` and
/// `uv run`. The command must have a word.
size_t programPosition(const ShellCommand& command);

/// That program's file name.
std::string_view programName(const ShellCommand& command);

/// Whether the command could be the one that ran tests: a program given by its path, one whose name speaks of tests, or
/// a known build tool or interpreter, unless that only installs or cleans. An echo before the tests can be of anything.
bool mayRunTests(const ShellCommand& command);

} // namespace flakescope
