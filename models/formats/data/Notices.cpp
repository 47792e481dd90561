// Reads the lines that tell of a crash, a timeout or an exit status by themselves, and the text and frames that follow.

#include "formats/data/RuleFormats.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"
#include "rules/SignalWords.h"

#include <algorithm>

namespace flakescope {
namespace {

// timeout -s KILL 3 ./tests
const Pattern kTimeoutCommand(R"(^(?:\w+=\S* )*(?:\S*/)?timeout )");

/// How many "0-3,7" stands for.
uint32_t countRanks(std::string_view ranks) {
    uint32_t count = 0;
    for (const std::string_view range : split(ranks, ','))
        count += 1 + std::max(toCount(after(range, "-")), toCount(before(range, "-"))) - toCount(before(range, "-"));
    return std::clamp(count, 1U, 1024U);
}

class Notices final : public Format {
public:
    Notices(EventWriter& events, const RuleList& rules) : Format(events), m_rules(rules), m_stack(events) {}

    Claim read(Line& line) override {
        if (m_stack.isOpen() && m_stack.read(line))
            return Claim::More;
        for (const LineRule& notice : m_rules.triggeredBy(line.text)) {
            const Match match = notice.match(line.text);
            if (match && (notice.isVerbatim ||
                          (!isQuoted(line.text, match.begin()) && !isOnlyMentioned(notice, line.text, match)))) {
                const std::string_view message = match.named("message");
                act(notice, match, message.empty() ? line.text.substr(match.begin()) : message);
                return m_stack.isOpen() ? Claim::More : Claim::Done;
            }
        }
        if (m_stack.isOpen() && events().isInterruptedSince(m_stack.report()->lastLine) && m_stack.frameCount() == 0)
            m_stack.close();
        if (m_stack.isOpen() && m_textLines > 0 && m_stack.frameCount() == 0) {
            if (contains(line.text, "Traceback (most recent call last)")) // TVM's
                m_stack.allowPlainFrames();
            return Claim::Watching;
        }
        return m_stack.keepsWaiting() ? Claim::Watching : Claim::NotMine;
    }

    /// The text of an uncaught exception, up to its stack.
    void readUnclaimed(const Line& line) override {
        if (m_textLines == 0 || m_stack.frameCount() > 0)
            return;
        --m_textLines;
        Report& death = *m_stack.report();
        std::string_view text = trimLeft(line.text);
        if (text.starts_with("Stack trace") || text.starts_with("Exception raised from")) {
            m_stack.allowPlainFrames();
            m_textLines = 0;
        } else if (skipPrefix(text, "what():")) {
            death.incident.addToMessage(trimLeft(text));
            death.incident.cause = death.incident.condition + ": " + shortened(trimLeft(text), 500);
            death.hasExactCause = true;
        } else if (death.incident.cause == death.incident.condition || text.starts_with("+ ") ||
                   text.starts_with("$ ")) {
            m_textLines = std::min(m_textLines, text.starts_with("terminate called") ? m_textLines : 1);
            return; // not the exception's: it had no what(), or the script has gone on
        } else {
            death.incident.addToMessage(text);
        }
        death.lastLine = line.number;
    }

private:
    /// "expected: Aborted (core dumped)" is a sentence about a crash. A shell glues its line to output without a space.
    static bool isOnlyMentioned(const LineRule& notice, std::string_view text, const Match& match) {
        return notice.certainty == Certainty::OnlyText && notice.origin == Origin::Parent && match.begin() > 0 &&
               (isSpace(text[match.begin() - 1]) || text[match.begin() - 1] == '(') &&
               !text.substr(0, match.begin()).ends_with("... ");
    }

    void act(const LineRule& notice, const Match& match, std::string_view message) {
        switch (notice.meaning) {
        case Meaning::Crash:
            announce(notice, match, message);
            return;
        case Meaning::Exit:
            events().reportExit(notice.reporter, toNumber(match.named("code")).value_or(1), message, notice.scope);
            break;
        case Meaning::Timeout:
            events().reportTimeout(notice.reporter, message);
            if (notice.scope != Scope::Command)
                events().expectVerdict(false);
            break;
        case Meaning::Stop:
            events().reportStop();
            break;
        case Meaning::Success:
        case Meaning::Failure:
            events().reportOutcome(notice.meaning == Meaning::Success ? Outcome::Passed : Outcome::Failed,
                                   notice.scope);
            break;
        case Meaning::Error:
        case Meaning::Mark:
        case Meaning::Facet:
        case Meaning::Test:
        case Meaning::Frame:
            return; // other formats read those
        }
        events().recognise(notice.reporter);
        m_stack.close();
    }

    void announce(const LineRule& notice, const Match& match, std::string_view message) {
        const std::string_view tool = before(notice.reporter, ": ");
        if (notice.resumes && m_latest && m_latestTool == tool && !events().isInterruptedSince(m_latest->lastLine)) {
            dropSingleFrame(m_latest->incident);
            m_stack.open(*m_latest, "stack");
            return;
        }
        const std::string_view described = match.named("signal");
        const std::optional<Signal> signal = described.starts_with("Out Of Memory") ? Signal::Kill
                                             : described.empty()                    ? notice.signal
                                                                                    : parseSignal(described);
        const std::string_view command = match.named("command");
        const bool isKill = signal && (signal == Signal::Kill || isStopRequest(*signal));
        if (isKill && kTimeoutCommand.matches(command))
            events().reportTimeout("timeout", message);
        if (notice.origin == Origin::Launcher && !described.empty() && !signal)
            return;
        // A reporter can print the innermost frame between its two headers.
        const bool continuesStack = m_stack.isOpen() && m_stack.frameCount() == 1 && m_latestTool == tool &&
                                    !events().isInterruptedSince(m_latest->lastLine);
        const Announcement announcement{notice.origin, notice.reporter,     signal,
                                        message,       match.named("pid"),  match.named("host"),
                                        command,       match.named("test"), notice.certainty};
        for (uint32_t more = isKill ? 1 : countRanks(match.named("ranks")); more > 1; --more)
            events().announce(announcement);
        Report& death = events().announce(announcement);
        death.stopsRun = signal && isStopRequest(*signal) && !isFromInside(notice.origin);
        death.hasExactCause = notice.isVerbatim;
        m_latest = &death;
        m_latestTool = tool;
        Incident& incident = death.incident;
        incident.condition = shortened(trim(match.named("condition")), 500);
        const std::string_view cause = notice.isVerbatim ? message : match.named("cause");
        incident.cause = cause.empty() ? incident.condition : shortened(cause, 500);
        readFaultAddress(incident, message);

        constexpr int kMostTextLines = 60;
        m_textLines = notice.body == Body::TextAndFrames ? kMostTextLines : 0;
        if (notice.body == Body::Nothing)
            m_stack.close();
        else if (continuesStack)
            m_stack.moveTo(death);
        else
            m_stack.open(death, "stack");
    }

    const RuleList& m_rules;
    NativeStackReader m_stack;
    Report* m_latest = nullptr;
    std::string_view m_latestTool;
    int m_textLines = 0;
};

} // namespace

std::unique_ptr<Format> makeNoticeFormat(EventWriter& events, const RuleList& rules) {
    return std::make_unique<Notices>(events, rules);
}

} // namespace flakescope
