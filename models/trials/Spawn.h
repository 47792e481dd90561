#pragma once

#include <string>
#include <sys/types.h>
#include <vector>

namespace flakescope {

struct Spawned {
    pid_t process = 0;
    int error = 0; ///< as errno; 0 if the command runs
};

/// Starts a command in a new process group, with no input, and with both its outputs on `output`. As in a shell, PATH
/// finds the program, and a text file without `#!` is a script for /bin/sh.
Spawned spawn(std::vector<std::string> command, int output);

} // namespace flakescope
