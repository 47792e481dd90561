#pragma once

// A notice is a line that tells of a death, a timeout or an exit status, and needs no state of its own to be read.
// Such a format is one entry in a table.

#include "formats/Death.h"
#include "text/Pattern.h"

namespace flakescope {

enum class Meaning : uint8_t {
    Death,
    Exit, ///< the group `code` is an exit status
    Timeout,
    Stop, ///< the job was cancelled from outside
    Success,
    Failure,
};

/// What follows the notice and belongs to it.
enum class Sequel : uint8_t { Nothing, Frames, TextAndFrames };

/// The pattern may have these groups: signal (a name, number or description), code, pid, host, command, test,
/// cause (what went wrong, in words), condition (see Incident), and ranks ("0-3,7").
struct Notice {
    std::string_view reporter; ///< see Announcement
    std::vector<std::string_view> triggers;
    Pattern pattern;
    Meaning meaning = Meaning::Death;
    Witness witness = Witness::Parent;
    std::optional<Signal> signal; ///< where the line names none
    Sequel sequel = Sequel::Nothing;
    Proof proof = Proof::Firm;
    bool resumes = false; ///< it goes on with the report that the same tool has just begun, if there is one
};

/// What a process says as it dies: runtimes and signal handlers.
std::vector<Notice> lastWords();
/// What others say of it: shells, make, launchers, CI systems.
std::vector<Notice> obituaries();

/// From "SIGSEGV", "SEGV", "11" or "Segmentation fault", the last in several languages.
std::optional<Signal> parseSignal(std::string_view text);
/// How shells and make describe signals.
std::vector<std::string_view> signalDescriptions();
/// Notes the address that a report says was accessed.
void readFaultAddress(Incident& crash, std::string_view text);

} // namespace flakescope
