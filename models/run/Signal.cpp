#include "run/Signal.h"

#include "text/Strings.h"

#include <array>

namespace flakescope {
namespace {

struct KnownSignal {
    std::string_view name;
    int number;
};

// In the order of enum Signal.
constexpr std::array<KnownSignal, 18> kSignals{{{"SIGHUP", 1},
                                                {"SIGINT", 2},
                                                {"SIGQUIT", 3},
                                                {"SIGILL", 4},
                                                {"SIGTRAP", 5},
                                                {"SIGABRT", 6},
                                                {"SIGBUS", 7},
                                                {"SIGFPE", 8},
                                                {"SIGKILL", 9},
                                                {"SIGUSR1", 10},
                                                {"SIGSEGV", 11},
                                                {"SIGUSR2", 12},
                                                {"SIGPIPE", 13},
                                                {"SIGALRM", 14},
                                                {"SIGTERM", 15},
                                                {"SIGXCPU", 24},
                                                {"SIGXFSZ", 25},
                                                {"SIGSYS", 31}}};

std::optional<Signal> signalOfWindowsStatus(uint32_t status) {
    switch (status) {
    case 0xc0000005: // access violation
    case 0xc00000fd: // stack overflow
        return Signal::Segv;
    case 0xc0000374: // heap corruption
    case 0xc0000409: // fail-fast, abort()
        return Signal::Abrt;
    case 0xc000001d:
        return Signal::Ill;
    case 0xc000008e:
    case 0xc0000094:
        return Signal::Fpe;
    case 0x80000003:
        return Signal::Trap;
    default:
        return std::nullopt;
    }
}

} // namespace

std::string_view nameOf(Signal signal) {
    return kSignals.at(static_cast<size_t>(signal)).name;
}

std::optional<Signal> signalNamed(std::string_view name) {
    skipPrefix(name, "SIG");
    for (size_t i = 0; i < kSignals.size(); ++i) {
        if (kSignals[i].name.substr(3) == name)
            return static_cast<Signal>(i);
    }
    return std::nullopt;
}

std::optional<Signal> signalNumbered(int64_t number) {
    for (size_t i = 0; i < kSignals.size(); ++i) {
        if (kSignals[i].number == number)
            return static_cast<Signal>(i);
    }
    return std::nullopt;
}

std::optional<Signal> signalOfExitCode(int64_t code) {
    if (code > 128 && code < 160)
        return signalNumbered(code - 128);
    if (code < -1 && code > -32) // -1 is a program's own "it went wrong"
        return signalNumbered(-code);
    return signalOfWindowsStatus(static_cast<uint32_t>(code));
}

bool isStopRequest(Signal signal) {
    return signal == Signal::Hup || signal == Signal::Int || signal == Signal::Term || signal == Signal::Quit;
}

} // namespace flakescope
