#include "formats/stacks/FrameFormats.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>
#include <cstdlib>
#include <cxxabi.h>
#include <memory>

namespace flakescope {
namespace {

struct FrameFormat {
    std::string_view clue; ///< a literal that every such line has
    Pattern pattern;       ///< has some of the groups depth, address, function, file, line and module
};

const std::vector<FrameFormat>& formats() {
    static const std::vector<FrameFormat> all{
        //   Binary file "/lib/libx.so", at f+0x1a [0x7f01]
        {"Binary file",
         Pattern(
             R"re(Binary file "(?P<module>[^"]*)"(?:, at (?P<function>[^ +]*)[+-](?P<offset>0x[0-9a-f]+))? ?\[(?P<address>0x[0-9a-f]+)\])re")},
        // glibc's backtrace_symbols, behind UCX's " 2  ", Open MPI's "[ 2] " or dmlc's "[bt] (2) "
        {"[0x",
         Pattern(
             R"(^(?:(?:\[bt\] \(|\[ *|#)?(?P<depth>\d+)[\]):]*:? +)?(?P<module>[^\s(\[]*) ?(?:\((?P<function>.*?)(?:[+-](?P<offset>0x[0-9a-f]+)|\+\d+)?\))? ?\[(?P<address>0x[0-9a-f]+)\]$)")},
        // glog, Abseil, folly:     @     0x4011aa         64  ns::f()
        {"@",
         Pattern(
             R"(^(?:\[.*\] \S+:\d+: +)?(?:PC: )?@ +(?:0x)?(?P<address>[0-9a-f]+)(?: +(?:\d+|\(unknown\)) )?(?: +(?P<function>.*))?$)")},
        // c10: frame #1: ns::f(int) + 0x1a (0x7f01 in /lib/libx.so)
        {"frame #",
         Pattern(R"(^frame #(?P<depth>\d+): (?P<function>.*) \+ \w+ \((?P<address>0x[0-9a-f]+) in (?P<module>.*)\)$)")},
        // lldb: frame #1: 0x1000 libx.dylib`f(a=1) + 26 at a.c:7:3
        {"frame #",
         Pattern(
             R"(frame #(?P<depth>\d+): (?P<address>0x[0-9a-f]+) (?P<module>[^`]+)`(?P<function>.*?)(?: \+ \d+)?(?: at (?P<file>\S+?):(?P<line>\d+)(?::\d+)?(?: \[\w+\])*)?$)")},
        // Valgrind:    by 0x17D913: ns::f() (a.cc:7)
        {" 0x",
         Pattern(
             R"(^(?:at|by) (?P<address>0x[0-9A-F]+): (?P<function>.*?)(?: \((?:in (?P<module>[^()]+)|(?P<file>[^()]+):(?P<line>\d+))\))?$)")},
        // backward-cpp: #2    Object "libx.so", at 0x7f01, in f
        {"#",
         Pattern(
             R"re(^#(?P<depth>\d+) +(?:Object "(?P<module>[^"]*)", at (?P<address>0x[0-9a-f]+)|Source "(?P<file>[^"]*)", line (?P<line>\d+)), in ?(?P<function>.*?)(?: \[0x[0-9a-f]+\])?$)re")},
        // gdb: #1  0x4011aa in ns::f (this=0x1) at a.cc:7
        {"#",
         Pattern(
             R"(^#(?P<depth>\d+) +(?:(?P<address>0x[0-9a-f]+) in )?(?P<function>.*?\S) \((?:[\w@.]+=.*|\.\.\.)?\)(?: at (?P<file>\S+):(?P<line>\d+)| from (?P<module>\S+))?$)")},
        {"#", Pattern(R"(^#(?P<depth>\d+) +(?P<function><signal handler called>)$)")},
        // Sanitizers: #1 0x4011aa in ns::f(int) a.cc:7:3 (libx.so+0x11aa) (BuildId: 35f2)
        {"#",
         Pattern(
             R"(^#(?P<depth>\d+) +(?:(?P<address>0x[0-9a-f]+) +(?:in )?)?(?P<function>.*?)(?: ?<null>| (?P<file>\S+?):(?P<line>\d+)(?::\d+)?| \S*[/.]\w+)?(?: *\((?P<module>[^()]+)\+(?P<module_offset>0x[0-9a-f]+)\)| *\(<unknown module>\))?(?: \(BuildId: \w+\))?$)")},
        // UCX:  2 0x00000000004011aa f()  a.c:7
        {" 0x",
         Pattern(
             R"(^(?P<depth>\d+) (?P<address>0x[0-9a-f]+) (?P<function>.*?)(?:\(\))? +(?P<file>\S*):(?P<line>\d+)$)")},
        // macOS: 1   libx.dylib   0x0000000100 ns::f(int) + 26
        {" 0x",
         Pattern(
             R"(^(?:\[bt\] \(\d+\) )?(?P<depth>\d+) +(?P<module>\S+)\s+(?P<address>0x[0-9a-f]+) (?P<function>.*?) \+ \d+(?: \((?P<file>\S+):(?P<line>\d+)\))?$)")},
        // GoogleTest:   0x4011aa: f()
        {"0x", Pattern(R"(^(?P<address>0x[0-9a-f]+): (?P<function>[^\d\s].*)$)")},
        // HotSpot: C  [libx.so+0x11aa]  f+0x1a
        {"+0x",
         Pattern(
             R"(^(?:# )?[CV] +\[(?P<module>[^\]]+)\+(?P<module_offset>(?P<address>0x[0-9a-f]+))\](?: +(?P<function>.*?)(?:\+0x[0-9a-f]+)?)?$)")},
        // HotSpot: J 12 c2 a.B.f(I)V (9 bytes) @ 0x7f01 [0x7f00+0x1]
        {"(", Pattern(R"(^(?:# )?[Jj] +(?:\d+%? +)?(?:[cC][12] +)?(?P<function>[\w$]+\.[\w.$<>]+)\()")},
    };
    return all;
}

const Pattern kPlainFrame(R"(^ +(?P<depth>\d+): +(?:(?P<address>0x[0-9a-f]+) - )?(?P<function>\S.*)$)");
const Pattern kPlace(R"(^\s+(?:at |-> )?(\S+\.\w+):(\d+)(?::\d+)?$)");
const Pattern kPythonFrame(R"re(File "([^"]*)", line (\d+|\?\?\?),? in (.+)$)re");
const Pattern kJvmFrame(R"(^\s*at (?:\S+/)?([^\s(/]+[^(/]*)\(([^:)]*)(?::(\d+))?\))");
const Pattern kSourcePlace(R"(((?:[A-Za-z]:)?[^\s:(\[']+\.\w+)[:(](\d+))");
const Pattern kRustHash(R"(::h[0-9a-f]{16}$)");

NumberedFrame frameOf(const Match& match, LineNumber line) {
    std::string_view function = trim(match.named("function"));
    constexpr std::array<std::string_view, 6> kNoName{"(unknown)",          "??",        "???",
                                                      "<unknown function>", "<unknown>", "(nil)"};
    if (std::ranges::find(kNoName, function) != kNoName.end())
        function = {};
    std::string_view address = match.named("address");
    skipPrefix(address, "0x");
    const std::string_view file = match.named("file");
    NumberedFrame result{{.function = demangled(function),
                          .file = std::string(file.starts_with("??") ? "" : file),
                          .module = std::string(match.named("module")),
                          .address = std::strtoull(std::string(address).c_str(), nullptr, 16),
                          .line = toCount(match.named("line")),
                          .logLine = line}};
    // Behind a function's name, an offset counts from that function.
    const std::string_view offset =
        match.named("module_offset").empty() && function.empty() ? match.named("offset") : match.named("module_offset");
    result.frame.offset = static_cast<uint64_t>(toNumber(offset).value_or(0));
    if (const std::string_view depth = match.named("depth"); !depth.empty())
        result.depth = toCount(depth);
    return result;
}

} // namespace

std::string demangled(std::string_view name) {
    if (name.starts_with("__Z")) // macOS
        name.remove_prefix(1);
    std::string text(name);
    // The demangler's output, and so its time, can grow exponentially with the back-references in a name.
    constexpr size_t kLongest = 2000;
    constexpr int kMostBackReferences = 48;
    if (name.starts_with("_Z") && name.size() < kLongest && std::ranges::count(name, '_') <= kMostBackReferences) {
        const std::unique_ptr<char, void (*)(void*)> plain(abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr),
                                                           std::free);
        if (plain)
            text = plain.get();
    }
    return contains(text, "::h") ? kRustHash.replaceAll(text, "") : text;
}

std::optional<NumberedFrame> parseNativeFrame(const Line& line) {
    const std::string_view text = trimLeft(line.text);
    for (const FrameFormat& format : formats()) {
        if (!contains(text, format.clue))
            continue;
        if (const Match match = format.pattern.match(text)) {
            NumberedFrame frame = frameOf(match, line.number);
            const bool isJustANumberedLine = text[0] == '#' && frame.frame.address == 0 && frame.frame.file.empty() &&
                                             frame.frame.module.empty() && frame.depth && !text.ends_with(')') &&
                                             !text.ends_with('>');
            return isJustANumberedLine ? std::nullopt : std::optional(std::move(frame));
        }
    }
    return std::nullopt;
}

std::optional<NumberedFrame> parsePlainFrame(const Line& line) {
    const Match match = kPlainFrame.match(line.text);
    return match ? std::optional(frameOf(match, line.number)) : std::nullopt;
}

bool readFramePlace(std::string_view text, Frame& frame) {
    const Match match = kPlace.match(text);
    if (match && frame.file.empty()) {
        frame.file = toUtf8(shortened(match[1], 1000));
        frame.line = toCount(match[2]);
    }
    return static_cast<bool>(match);
}

std::optional<SourcePlace> parseSourcePlace(std::string_view text) {
    const Match match = kSourcePlace.match(text);
    if (!match)
        return std::nullopt;
    return SourcePlace{toUtf8(shortened(match[1], 1000)), toCount(match[2])};
}

std::optional<Frame> parsePythonFrame(const Line& line) {
    const size_t start = line.text.find("File \"");
    const Match match = start == std::string_view::npos ? Match() : kPythonFrame.match(line.text.substr(start));
    if (!match)
        return std::nullopt;
    return Frame{.function = std::string(match[3]),
                 .file = std::string(match[1]),
                 .line = toCount(match[2]),
                 .logLine = line.number,
                 .language = Language::Python};
}

std::optional<Frame> parseJvmFrame(const Line& line) {
    const Match match = trimLeft(line.text).starts_with("at ") ? kJvmFrame.match(line.text) : Match();
    if (!match || !contains(match[1], "."))
        return std::nullopt;
    return Frame{.function = std::string(match[1]),
                 .file = std::string(contains(match[2], ".") ? match[2] : ""),
                 .line = toCount(match[3]),
                 .logLine = line.number,
                 .language = Language::Jvm};
}

} // namespace flakescope
