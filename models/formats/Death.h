#pragma once

#include "formats/Session.h"

#include <deque>

namespace flakescope {

/// Who tells of a death, from the inside out. One death can be told by all of them.
enum class Witness : uint8_t {
    Runtime,  ///< the process says why it gives up: a failed assertion, std::terminate
    Handler,  ///< its signal handler, sanitizer or debugger
    Parent,   ///< the shell, make or runner that waited for it
    Launcher, ///< mpirun, srun, torchrun: much later, and for several processes
    ExitCode, ///< anything further out, which only passes a number on
};

/// How far an announcement can be believed on its own.
enum class Proof : uint8_t {
    Firm,
    Wording,    ///< just words, which a test could print on purpose: no crash if that test then passes
    Survivable, ///< the process may go on after it, and then it was a finding
    Handled,    ///< the process may go on after it, and then it was nothing
};

struct Announcement {
    Witness witness = Witness::Handler;
    std::string_view reporter; ///< a literal that names the tool, and after a colon the kind of line if it has several
    std::optional<Signal> signal;
    std::string_view message;
    std::string_view pid;
    std::string_view host;
    std::string_view command;
    std::string_view test; ///< if the reporter names it
    Proof proof = Proof::Firm;
};

/// A process's end, with all that was said about it so far.
struct Death {
    Incident incident;
    Stream* stream = nullptr;
    Session* session = nullptr;
    std::optional<Session::Row> row;         ///< the attempt that was under way
    std::optional<Session::Row> previousRow; ///< else the one before, whose teardown may have been
    std::string pid;
    std::string host;
    std::vector<std::string_view> reporters;
    Witness innermost = Witness::Handler;
    Witness outermost = Witness::Handler;
    Proof proof = Proof::Firm;
    LineNumber lastLine = 0; ///< of its latest report
    bool inCapturedOutput = false;
    bool isFallout = false; ///< of a timeout or a request to stop

    /// Rows count within a session, so those of another are dropped.
    void moveTo(Session* other);
    bool wasToldBy(std::string_view reporter) const;
    /// Whether a runner in its stream showed life afterwards.
    bool wasOutlived() const { return stream->lastActivity > incident.line; }
};

/// The death among `deaths` that an announcement at `line` of `stream` speaks of, if it is not a new one.
/// `lastSession` is the line at which the latest session began.
Death* findSameDeath(std::deque<Death>& deaths, const Announcement& announcement, const Stream* stream,
                     bool isMainStream, LineNumber line, LineNumber lastSession);

} // namespace flakescope
