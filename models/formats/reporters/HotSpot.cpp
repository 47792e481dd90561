// The JVM's fatal error, and its hs_err file, which begins with the same text and has the whole stack.

#include "formats/Format.h"
#include "formats/stacks/NativeStack.h"
#include "rules/SignalWords.h"

namespace flakescope {
namespace {

constexpr std::string_view kFatal = "A fatal error has been detected by the Java Runtime Environment";
constexpr std::string_view kNoMemory = "There is insufficient memory for the Java Runtime Environment";
constexpr std::string_view kNativeFrames = "Native frames: (J=";

// #  SIGSEGV (0xb) at pc=0x7f01, pid=41, tid=43        #  Internal Error (a.cpp:7), pid=41, tid=43
const Pattern kReason(R"(^\s*# +((?:(\w+) \((0x[0-9a-f]+)\) at pc=\w+|(\w[\w ]+ Error \(.*\))), pid=(\d+)), tid=)");

class HotSpot final : public Format {
public:
    explicit HotSpot(EventWriter& events) : Format(events), m_stack(events) {}

    Claim read(Line& line) override {
        const std::string_view text = trimLeft(line.text);
        if (const Match reason = contains(text, ", tid=") ? kReason.match(text) : Match()) {
            readReason(reason);
            return Claim::More;
        }
        if (m_headerLine != 0 && (!text.starts_with('#') || line.number > m_headerLine + 8))
            announce({.message = m_header}); // no reason followed
        if (text.starts_with("# ") && contains(text, kNoMemory)) {
            m_header = kNoMemory;
        } else if (contains(text, kFatal) && text.ends_with(':')) {
            m_header = kFatal;
        } else {
            return readBody(line, text);
        }
        m_headerLine = line.number;
        return Claim::More;
    }

    /// The log may end in a header. After a known death, that is the start of its hs_err file.
    void finish() override {
        if (m_headerLine != 0 && (!m_death || events().testsRanSince(m_death->incident.line)))
            announce({.message = m_header});
    }

private:
    void announce(Announcement announcement) {
        announcement.reporter = "JVM fatal error";
        m_death = &events().announce(announcement);
        if (m_headerLine != 0 && m_headerLine < m_death->incident.line)
            m_death->incident.line = m_death->incident.firstLine = m_headerLine;
        m_headerLine = 0;
    }

    void readReason(const Match& reason) {
        m_patience = 24;
        if (m_death && m_death->pid == reason[5] && contains(m_death->incident.message, reason[1])) {
            m_headerLine = 0; // the hs_err file of a death that is known
            return;
        }
        const std::optional<Signal> named = signalNamed(reason[2]);
        const std::optional<Signal> signal = named ? named : signalOfExitCode(toNumber(reason[3]).value_or(0));
        announce({.signal = reason[4].empty() ? signal : Signal::Abrt, .message = reason[1], .pid = reason[5]});
        m_death->incident.cause = shortened(reason[4], 500);
        m_death->hasExactCause = !reason[4].empty();
    }

    Claim readBody(const Line& line, std::string_view text) {
        if (m_headerLine != 0)
            return Claim::More;
        if (m_death && text.starts_with(kNativeFrames)) {
            dropSingleFrame(m_death->incident);
            m_stack.open(*m_death, "native frames");
        } else if (m_patience == 0) {
            return Claim::NotMine;
        } else if (text == "# Problematic frame:" && !m_death->incident.hasFrames()) {
            m_stack.open(*m_death, "problematic frame");
        } else if (text.starts_with("Java frames: (J=")) {
            m_stack.open(*m_death, "Java frames", StackRole::Other);
        } else if (m_stack.isOpen() && m_stack.read(line)) {
            if (text.starts_with('#'))
                m_stack.close();
        } else {
            if (text.starts_with('#'))
                m_death->lastLine = line.number;
            if (--m_patience > 0)
                return Claim::Watching;
            m_stack.close();
            return Claim::NotMine;
        }
        m_patience = 24;
        return Claim::More;
    }

    NativeStackReader m_stack;
    Report* m_death = nullptr;
    std::string_view m_header;
    LineNumber m_headerLine = 0; ///< while its reason is awaited
    int m_patience = 0;
};

} // namespace

Profile hotSpotProfile() {
    return profileOf<HotSpot>(Stage::Reporter, {kFatal, kNoMemory, kNativeFrames, ", tid="});
}

} // namespace flakescope
