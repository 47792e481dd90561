// UCX's error handler. Several processes can report at once; a backtrace names its thread.

#include "formats/Format.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"
#include "rules/SignalWords.h"

namespace flakescope {
namespace {

// [node1:41   :0:43] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x8)
// [node1:41   :0:43]      ep.c:77   Assertion `ep != NULL' failed
const Pattern kHeader(
    R"(\[([\w.-]+):(\d+) *:\w+(?:: *(\d+))?\] +(?:(Caught signal (\d+).*)|\S+:\d+ +((?:Assertion|Fatal|Bug).*)))");
// ==== backtrace (tid:     43) ====
const Pattern kBacktrace(R"(==== backtrace (?:\(tid: *(\d+)\) )?====)");

class Ucx final : public Format {
public:
    explicit Ucx(EventWriter& events) : Format(events), m_stack(events) {}

    Claim read(Line& line) override {
        const bool mayBeHeader = contains(line.text, "Caught signal") || contains(line.text, " Assertion `") ||
                                 contains(line.text, " Fatal: ") || contains(line.text, " Bug: ");
        if (const Match header = mayBeHeader ? kHeader.match(line.text) : Match();
            header && !isQuoted(line.text, header.begin())) {
            readHeader(header);
            return m_stack.isOpen() ? Claim::More : Claim::Done;
        }
        if (const Match backtrace = contains(line.text, "==== backtrace") ? kBacktrace.match(line.text) : Match()) {
            const auto known = m_byThread.find(backtrace[1]);
            Report* const death = known != m_byThread.end() ? known->second : m_latest;
            if (!death || (known == m_byThread.end() && death->incident.hasFrames()))
                return Claim::NotMine;
            m_stack.open(*death, "backtrace");
            m_byThread.erase(std::string(backtrace[1]));
            return Claim::More;
        }
        if (!m_stack.isOpen())
            return Claim::NotMine;
        if (m_stack.read(line))
            return Claim::More;
        if (line.text.starts_with("=========")) {
            m_stack.report()->lastLine = line.number;
            m_stack.close();
            return Claim::Done;
        }
        return m_stack.keepsWaiting() ? Claim::Watching : Claim::NotMine;
    }

private:
    void readHeader(const Match& header) {
        const bool isSignal = !header[4].empty();
        m_latest = &events().announce({.origin = isSignal ? Origin::Handler : Origin::Runtime,
                                       .reporter = isSignal ? "UCX" : "UCX: fatal error",
                                       .signal = isSignal ? parseSignal(header[5]) : Signal::Abrt,
                                       .message = isSignal ? header[4] : header[6],
                                       .pid = header[2],
                                       .host = header[1]});
        if (isSignal)
            readFaultAddress(m_latest->incident, header[4]);
        else
            m_latest->incident.cause = shortened(header[6], 500);
        m_latest->hasExactCause = !isSignal;
        constexpr size_t kMostWaiting = 4096;
        if (m_byThread.size() < kMostWaiting)
            m_byThread[std::string(header[3])] = m_latest;
    }

    NativeStackReader m_stack;
    Report* m_latest = nullptr;
    std::map<std::string, Report*, std::less<>> m_byThread;
};

} // namespace

Profile ucxProfile() {
    return profileOf<Ucx>(Stage::Reporter, {"Caught signal", " Assertion `", " Fatal: ", " Bug: ", "==== backtrace"});
}

} // namespace flakescope
