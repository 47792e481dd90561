// Python's faulthandler: a dump of every thread, and since 3.14 the C stack.

#include "formats/Format.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"
#include "rules/SignalWords.h"

#include <algorithm>

namespace flakescope {
namespace {

constexpr std::string_view kFatal = "Fatal Python error: ";
constexpr std::string_view kWindows = "Windows fatal exception: ";

bool hasPythonStack(const Report& death) {
    return std::ranges::any_of(death.incident.stacks, [](const Stack& stack) {
        return stack.role == StackRole::Faulting &&
               (stack.frames.empty() || stack.frames[0].language == Language::Python);
    });
}

std::optional<Signal> signalOfWindowsFault(std::string_view text) {
    if (skipPrefix(text, "code "))
        return signalOfExitCode(toNumber(before(text, " ")).value_or(0));
    if (contains(text, "divide") || contains(text, "float") || contains(text, "int overflow"))
        return Signal::Fpe;
    return contains(text, "page error") ? Signal::Bus : Signal::Segv;
}

class Faulthandler final : public Format {
public:
    explicit Faulthandler(EventWriter& events) : Format(events), m_cStack(events) {}

    Claim read(Line& line) override {
        if (readHeader(line.text))
            return Claim::More;
        if (!m_death)
            return Claim::NotMine;
        if (line.text.starts_with("Extension modules:")) {
            m_death->lastLine = line.number;
            return Claim::More;
        }
        if (readDump(line)) {
            m_death->lastLine = line.number;
            m_misses = 0;
            return Claim::More;
        }
        constexpr int kPatience = 8;
        if (++m_misses <= kPatience && !contains(line.text, "Timeout (") && !contains(line.text, "Traceback (most"))
            return Claim::Watching;
        finish();
        return Claim::NotMine;
    }

    void finish() override {
        // "Current thread" is missing if the thread that died did not hold the interpreter.
        if (m_death && m_threads == 1 && !hasPythonStack(*m_death) && m_stack < m_death->incident.stacks.size())
            m_death->incident.stacks[m_stack].role = StackRole::Faulting;
        m_death = m_overtaken = nullptr;
        m_cStack.close();
    }

private:
    bool readHeader(std::string_view text) {
        const size_t at = std::min(text.find(kFatal), text.find(kWindows));
        if (at == std::string_view::npos || isQuoted(text, at))
            return false;
        const std::string_view message = text.substr(at);
        std::string_view what = after(message, ": ");
        while (skipPrefix(what, ".")) { // the line is written in pieces, and xdist's dots can come between
        }
        const bool isWindows = message.starts_with(kWindows);
        const std::optional<Signal> signal =
            isWindows ? signalOfWindowsFault(what) : parseSignal(before(what, "Fatal Python"));
        Report* const overtaken = m_death && !hasPythonStack(*m_death) ? m_death : nullptr;
        // Inside another worker's dump, its description can be torn off.
        const bool isTorn = m_death && (what.empty() || isSpace(what[0]));
        const bool isHandler = signal || isWindows || isTorn;
        finish();
        // Anything but a signal is Py_FatalError(), which aborts.
        m_death = &events().announce({.origin = isHandler ? Origin::Handler : Origin::Runtime,
                                      .reporter = isHandler ? "faulthandler" : "faulthandler: fatal error",
                                      .signal = isHandler ? signal : Signal::Abrt,
                                      .message = message,
                                      .certainty = isWindows ? Certainty::MayBeHandled : Certainty::OnlyText});
        if (!isHandler) {
            m_death->incident.cause = shortened(what, 500);
            m_death->hasExactCause = true;
        }
        m_overtaken = overtaken;
        m_stack = SIZE_MAX;
        m_threads = m_misses = 0;
        return true;
    }

    bool readDump(const Line& line) {
        const std::string_view text = line.text;
        if (contains(text, "C stack trace (most recent call first)")) {
            m_cStack.open(*m_death, "C stack");
            return true;
        }
        if (contains(text, "(most recent call first)")) {
            const bool isCurrent = contains(text, "Current thread") || text.starts_with("Stack (");
            if (isCurrent && hasPythonStack(*m_death) && m_overtaken) // two workers' dumps have crossed
                m_death = std::exchange(m_overtaken, nullptr);
            const StackRole role = isCurrent && !hasPythonStack(*m_death) ? StackRole::Faulting : StackRole::Other;
            m_stack = m_death->incident.stacks.size();
            events().budget().addStack(m_death->incident, role,
                                       isCurrent ? "Python stack" : before(text, " (most recent"));
            ++m_threads;
            m_cStack.close();
            return true;
        }
        if (std::optional<Frame> frame = parsePythonFrame(line)) {
            if (m_stack == SIZE_MAX) { // an excerpt without the thread's header
                m_stack = m_death->incident.stacks.size();
                events().budget().addStack(m_death->incident, StackRole::Faulting, "Python stack");
            }
            if (m_stack < m_death->incident.stacks.size())
                events().budget().addFrame(m_death->incident.stacks[m_stack], std::move(*frame));
            return true;
        }
        const std::string_view bare = trimLeft(text);
        return (m_cStack.isOpen() && contains(text, "Binary file") && m_cStack.read(line)) || bare == "..." ||
               (bare.starts_with('<') && bare.ends_with('>')) || bare == "Garbage-collecting";
    }

    Report* m_death = nullptr;
    Report* m_overtaken = nullptr; ///< an earlier death whose own thread has not been dumped yet
    NativeStackReader m_cStack;
    size_t m_stack = SIZE_MAX;
    int m_threads = 0;
    int m_misses = 0;
};

} // namespace

Profile faulthandlerProfile() {
    return profileOf<Faulthandler>(Stage::Reporter, {kFatal, kWindows});
}

} // namespace flakescope
