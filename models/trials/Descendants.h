#pragma once

#include <sys/types.h>
#include <vector>

namespace flakescope {

struct Descendant {
    pid_t process = 0;
    pid_t parent = 0;
    pid_t group = 0;
    bool isDaemon = false; ///< it has left this process's login session, by setsid()
};

/// The children of this process, their children and so on, as /proc lists them. Parents come first.
std::vector<Descendant> descendants();

} // namespace flakescope
