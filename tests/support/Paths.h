#pragma once

#include <string>

namespace flakescope::test {

/// A path below the top of the source tree.
std::string sourcePath(const std::string& relative);
/// One of the built programs.
std::string programPath(const std::string& name);
/// resources/example: 200 trials, 21 of them crashed, and a build log.
std::string examplePath();

} // namespace flakescope::test
