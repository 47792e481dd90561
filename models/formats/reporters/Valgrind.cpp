// Valgrind's errors, which are findings, and its account of a fatal signal. Every line names its process.

#include "formats/Format.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"
#include "rules/SignalWords.h"

namespace flakescope {
namespace {

const std::vector<std::string_view> kTriggers{"== Invalid ",      "== Conditional jump",  "== Use of uninit",
                                              "== Syscall param", "== Mismatched ",       "== Source and destination",
                                              "== Jump to the",   "== Argument '",        "== Possible data race",
                                              "== Conflicting ",  " lost in loss record", "== Process terminating"};

// ==41== text        ==00:00:00:01.234 41== text
const Pattern kLine(R"(==(?:[\d:.]+ )?(\d+)==(?: (.*))?$)");
const Pattern kError(
    R"(^(?:(Invalid (?:read|write|free)|Conditional jump or move depends on uninitialised value|Use of uninitialised value|Syscall param .*|Mismatched (?:free|new)|Source and destination overlap|Jump to the invalid address|Argument '.*fishy|Possible data race|Conflicting (?:load|store))|[\d,]+ .*blocks are (?:definitely|possibly) lost in loss record))");
const Pattern kEnd(R"(^Process terminating with default action of signal \d+ \((\w+)\))");

class Valgrind final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        const Match tagged = contains(line.text, "==") ? kLine.match(line.text) : Match();
        if (tagged && !isQuoted(line.text, tagged.begin()) && readTagged(tagged[1], tagged[2], line.number)) {
            m_misses = 0;
            return m_open.empty() ? Claim::Done : Claim::More;
        }
        constexpr int kPatience = 40;
        if (!m_open.empty() && ++m_misses > kPatience)
            m_open.clear();
        return m_open.empty() ? Claim::NotMine : Claim::Watching;
    }

private:
    bool readTagged(std::string_view pid, std::string_view text, LineNumber line) {
        if (const Match end = kEnd.match(text)) {
            open(pid, events().announce(
                          {.reporter = "Valgrind", .signal = signalNamed(end[1]), .message = text, .pid = pid}));
            return true;
        }
        if (const Match error = kError.match(text)) {
            Report& finding = events().reportFinding("Valgrind", text, false);
            finding.incident.condition = error[1].empty() ? "memory leak" : shortened(error[1], 200);
            open(pid, finding);
            return true;
        }
        const auto known = m_open.find(pid);
        if (known == m_open.end())
            return false;
        NativeStackReader& stack = known->second;
        Report& report = *stack.report();
        report.lastLine = line;
        if (text.empty()) {
            m_open.erase(known);
        } else if (!stack.read({text, line})) {
            if (stack.frameCount() == 0 || contains(text, " Address 0x"))
                report.incident.addToMessage(trimLeft(text));
            readFaultAddress(report.incident, text);
            if (stack.frameCount() > 0)
                stack.open(report, trimLeft(text), StackRole::Other);
        }
        return true;
    }

    void open(std::string_view pid, Report& report) {
        constexpr size_t kMostOpen = 4096;
        if (m_open.size() == kMostOpen)
            m_open.clear();
        m_open.try_emplace(std::string(pid), events()).first->second.open(report, "stack");
    }

    std::map<std::string, NativeStackReader, std::less<>> m_open; ///< by PID
    int m_misses = 0;
};

} // namespace

Profile valgrindProfile() {
    return profileOf<Valgrind>(Stage::Reporter, kTriggers);
}

} // namespace flakescope
