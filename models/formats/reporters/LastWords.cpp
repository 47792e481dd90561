#include "formats/reporters/Notice.h"

namespace flakescope {
namespace {

/// The process gives up, and aborts.
Notice runtime(std::string_view reporter, std::vector<std::string_view> triggers, std::string pattern,
               Sequel sequel = Sequel::Frames) {
    return {reporter, std::move(triggers), Pattern(std::move(pattern)), Meaning::Death, Witness::Runtime, Signal::Abrt,
            sequel,   Proof::Wording};
}

Notice handler(std::string_view reporter, std::vector<std::string_view> triggers, std::string pattern,
               Proof proof = Proof::Firm) {
    return {reporter,
            std::move(triggers),
            Pattern(std::move(pattern)),
            Meaning::Death,
            Witness::Handler,
            std::nullopt,
            Sequel::Frames,
            proof};
}

Notice resuming(Notice notice) {
    notice.resumes = true;
    return notice;
}

Notice withoutFrames(Notice notice) {
    notice.sequel = Sequel::Nothing;
    return notice;
}

} // namespace

std::vector<Notice> lastWords() {
    return {
        // terminate called after throwing an instance of 'std::out_of_range'
        runtime(
            "std::terminate", {"terminate called "},
            R"(terminate called (?:after throwing an instance of '(?P<condition>.*)'|(?P<cause>without an active exception)))",
            Sequel::TextAndFrames),
        // libc++abi: terminating due to uncaught exception of type T: text
        runtime(
            "libc++abi", {"libc++abi"},
            R"(libc\+\+abi(?:\.dylib)?: terminating(?: (?:due to|with) uncaught (?:foreign exception|exception of type (?P<cause>(?P<condition>(?:[^:]|::)+).*)))?)",
            Sequel::TextAndFrames),
        runtime("pure virtual call", {"pure virtual method called"}, R"((?P<cause>pure virtual method called)$)"),
        // prog: a.c:7: int f(int): Assertion `n > 0' failed.
        runtime("assert", {"Assertion `", "Assertion '"},
                R"((?:\S+: )?\S+:\d+: (?:.*: )?(?P<cause>Assertion [`'](?P<condition>.*)' failed)\.$)"),
        // Assertion failed: (n > 0), function f, file a.c, line 7.        Assertion failed: n > 0 (a.c: f: 7)
        runtime(
            "assert: BSD", {"Assertion failed: "},
            R"((?P<cause>Assertion failed: (?P<condition>.*?))(?:(?:, function .*)?, file .*, line \d+\.?| \(\S+: \S+: \d+\))$)"),
        runtime(
            "glibc",
            {"free(): ", "malloc(): ", "realloc(): ", "munmap_chunk(): ", "malloc_consolidate(): ",
             "double free or corruption", "corrupted size vs", "corrupted double-linked", "Fatal glibc error"},
            R"((?P<cause>(?:free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\): (?:invalid|double free|corrupted|unaligned|memory corruption|mismatching|smallbin|unsorted|largebin|too many).*|double free or corruption \(.*|corrupted size vs\. prev_size.*|corrupted double-linked list.*|Fatal glibc error: .*)$)"),
        // *** stack smashing detected ***: terminated
        runtime("glibc: fortify", {" detected ***"},
                R"(\*\*\* (?P<cause>stack smashing|buffer overflow|glibc) detected \*\*\*)"),
        // prog(41,0x7f01) malloc: *** error for object 0x1: pointer being freed was not allocated
        runtime("macOS malloc", {"malloc: *** error", "malloc: Double free", "malloc: Heap corruption"},
                R"(\((?P<pid>\d+),0x[0-9a-f]+\) malloc: (?P<cause>(?:\*\*\* error|Double free|Heap corruption).*))"),
        // F0506 07:08:09.123456 41 io.cc:7] Check failed: n > 0 (0 vs. 0) text
        runtime("glog: check", {"] Check failed"},
                R"(F\d{4,8} [\d:.]+ +\w+ \S+:\d+\] (?P<cause>Check failed: (?P<condition>[^(]*).*))"),
        runtime("glog: check trace", {"*** Check failure stack trace"}, R"(\*\*\* Check failure stack trace: \*\*\*)"),
        // ASSERT: "n > 0" in file a.cpp, line 7
        runtime("Q_ASSERT", {"ASSERT: \"", "ASSERT failure in"},
                R"re(^(?P<cause>ASSERT(?:: | failure in .*: )"(?P<condition>.*)"),? (?:in )?file .*, line \d+)re"),
        // thread 'main' has overflowed its stack        fatal runtime error: stack overflow
        runtime("Rust: overflow", {"has overflowed its stack"},
                R"(thread '(?:(?P<test>[^']*::[^']*)|.*)' (?:\(\d+\) )?(?P<cause>has overflowed its stack))"),
        runtime(
            "Rust: abort",
            {"fatal runtime error: ", "non-unwinding panic. aborting", "while panicking. aborting",
             "memory allocation of "},
            R"((?P<cause>fatal runtime error: .*|thread (?:caused non-unwinding panic|panicked while panicking)\. aborting|memory allocation of \d+ bytes failed$))"),

        // This opens every signal, and does not mean SIGABRT.
        handler("glog", {"*** Aborted at "}, R"(\*\*\* Aborted at \d+ \([Uu]nix time)"),
        // *** SIGSEGV (@0x8) received by PID 41 (TID 0x7f01) from PID 8; stack trace: ***
        handler("glog: signal", {" received by PID "},
                R"(\*\*\* (?P<signal>SIG[A-Z]+) \(@0x[0-9a-f]+\) received by PID (?P<pid>\d+))"),
        // *** Signal 11 (SIGSEGV) (0x8) received by PID 41 ...
        handler("folly", {" received by PID "},
                R"(\*\*\* Signal \d+ \((?P<signal>SIG[A-Z]+)\) \(0x[0-9a-f]+\) received by PID (?P<pid>\d+))"),
        // *** SIGSEGV received at time=1900000000 on cpu 3 ***     Ray logs it again, behind its logger's own prefix.
        handler("Abseil", {" received at time="},
                R"(^(?:[^\[].*?)??\*\*\* (?P<signal>SIG[A-Z]+) received at time=\d+)"),
        resuming(handler("Abseil: logged", {" received at time="},
                         R"(^\[.*\*\*\* (?P<signal>SIG[A-Z]+) received at time=\d+)")),
        // Exception Type:  EXC_CRASH (SIGABRT)        Other threads may be listed before the one that crashed.
        withoutFrames(handler("macOS crash report", {"Exception Type: "},
                              R"(^Exception Type: +EXC_\w+ \((?P<signal>SIG[A-Z]+))")),
        resuming(handler("macOS crash report: thread", {" Crashed:"}, R"(^Thread \d+ Crashed:)")),
        // * thread #1, queue = 'main', stop reason = signal SIGABRT        "bt" prints it again.
        resuming(handler(
            "lldb", {"stop reason = "},
            R"(thread #\d+.*stop reason = (?:signal )?(?P<signal>SIG(?:SEGV|ABRT|BUS|FPE|ILL)|EXC_BAD_[A-Z]+|EXC_ARITHMETIC))")),
        // a.cc:7: failed: fatal error condition with message: 'SIGSEGV - Segmentation violation signal'
        withoutFrames(handler("Catch2: compact", {"fatal error condition with message"},
                              R"(\S+: failed: fatal error condition with message: '(?P<signal>SIG[A-Z]+) - )")),
        // psiginfo(), which ends backward-cpp's report: Segmentation fault (Address not mapped to object [0x8])
        withoutFrames(handler(
            "psiginfo",
            {"(Address not mapped", "(Invalid permissions", "(Signal sent by", "(Integer divide", "(Illegal op",
             "(Nonexisting physical"},
            R"(^(?P<signal>Segmentation fault|Aborted|Bus error|Floating point exception|Illegal instruction) \([A-Z].*\)$)")),
        // Received signal 11 (SIGSEGV), code 1: Qt Test's, Chromium's, and most that people write themselves
        handler(
            "signal handler", {"eceived signal", "aught signal", "ot signal", "atal signal", "rror: signal"},
            R"((?:[Rr]eceived|[Cc]aught|[Gg]ot|[Ff]atal|[Ee]rror:) signal:? (?P<signal>(?:SIG)?(?:SEGV|ABRT|BUS|FPE|ILL)|11|4|6|7|8|Segmentation fault)\b)",
            Proof::Wording),
    };
}

} // namespace flakescope
