#pragma once

#include "trials/TrialSpec.h"

#include <sys/types.h>

namespace flakescope {

struct Spawned {
    pid_t process = 0;
    int error = 0;        ///< as errno; 0 if the command runs
    int tracingError = 0; ///< as errno, if it runs without the tracer that was asked for
};

/// For exec(): pointers into `words`, and then a null.
std::vector<char*> argumentVector(std::vector<std::string>& words);

/// Starts a command in a new process group, with no input, and with both its outputs on `output`. As in a shell, PATH
/// finds the program, and a text file without `#!` is a script for /bin/sh. If the trial takes stacks, this process
/// traces the command from before its first instruction.
Spawned spawn(const TrialSpec& spec, int output);

} // namespace flakescope
