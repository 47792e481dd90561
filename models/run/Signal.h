#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace flakescope {

enum class Signal : uint8_t {
    Hup,
    Int,
    Quit,
    Ill,
    Trap,
    Abrt,
    Bus,
    Fpe,
    Kill,
    Usr1,
    Segv,
    Usr2,
    Pipe,
    Alrm,
    Term,
    Xcpu,
    Xfsz,
    Sys
};

/// "SIGSEGV".
std::string_view nameOf(Signal signal);
/// From "SIGSEGV" or "SEGV".
std::optional<Signal> signalNamed(std::string_view name);
/// By Linux's numbering. Other systems differ, so a name is more reliable where a log has both.
std::optional<Signal> signalNumbered(int64_t number);
/// 128+N and -N are signal N; Windows' status codes for faults map to the nearest signal.
std::optional<Signal> signalOfExitCode(int64_t code);
/// Whether the signal asks a process to stop (Ctrl+C, a cancelled job), which is no crash.
bool isStopRequest(Signal signal);

} // namespace flakescope
