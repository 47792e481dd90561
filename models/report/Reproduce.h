#pragma once

#include "suspects/Suspects.h"

namespace flakescope {

/// For a person to copy. flakescope never runs it.
struct Reproduction {
    std::string purpose; ///< "the run of trial7.txt, with its seed"
    std::string command; ///< for a POSIX shell
};

/// What the logs allow: the polluter and then its victim, and the recorded command with its seed. A recorded command is
/// taken apart into words and quoted again, so nothing in a log can add a second command. `found` may be null.
std::vector<Reproduction> reproductionsOf(const Collection& collection, const GroupTally& tally,
                                          const GroupSuspects* found);

/// The words of a simple command, up to a pipe, a redirection or a second command. Empty if it needs a shell to expand
/// it.
std::vector<std::string> shellWords(std::string_view command);

} // namespace flakescope
