// Reads the lines that the tables of notices describe, and the text and frames that follow them.

#include "formats/Format.h"
#include "formats/reporters/Notice.h"
#include "formats/stacks/NativeStack.h"

#include <algorithm>

namespace flakescope {
namespace {

const std::vector<Notice>& allNotices() {
    static const std::vector<Notice> all = [] {
        std::vector<Notice> notices = obituaries();
        std::ranges::move(lastWords(), std::back_inserter(notices));
        // What a process says comes first: a shell's description of a signal can be part of it.
        std::ranges::stable_partition(notices, [](const Notice& notice) { return notice.witness <= Witness::Handler; });
        return notices;
    }();
    return all;
}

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
    explicit Notices(Assembler& assembler) : Format(assembler), m_stack(assembler.budget()) {}

    Claim read(Line& line) override {
        if (m_stack.isOpen() && m_stack.read(line))
            return Claim::More;
        for (const Notice& notice : allNotices()) {
            if (std::ranges::none_of(notice.triggers,
                                     [&](std::string_view trigger) { return contains(line.text, trigger); }))
                continue;
            const Match match = notice.pattern.matches(line.text) ? notice.pattern.match(line.text) : Match();
            if (match && !isQuoted(line.text, match.begin()) && !isOnlyMentioned(notice, line.text, match)) {
                act(notice, match, line.text.substr(match.begin()));
                return m_stack.isOpen() ? Claim::More : Claim::Done;
            }
        }
        if (m_stack.isOpen() && !assembler().isLatestNews(*m_stack.death()) && m_stack.frameCount() == 0)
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
        Death& death = *m_stack.death();
        std::string_view text = trimLeft(line.text);
        if (text.starts_with("Stack trace") || text.starts_with("Exception raised from")) {
            m_stack.allowPlainFrames();
            m_textLines = 0;
        } else if (skipPrefix(text, "what():")) {
            death.incident.addToMessage(trimLeft(text));
            death.incident.cause = death.incident.condition + ": " + shortened(trimLeft(text), 500);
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
    static bool isOnlyMentioned(const Notice& notice, std::string_view text, const Match& match) {
        return notice.proof == Proof::Wording && notice.witness == Witness::Parent && match.begin() > 0 &&
               (isSpace(text[match.begin() - 1]) || text[match.begin() - 1] == '(') &&
               !text.substr(0, match.begin()).ends_with("... ");
    }

    void act(const Notice& notice, const Match& match, std::string_view message) {
        switch (notice.meaning) {
        case Meaning::Death:
            announce(notice, match, message);
            return;
        case Meaning::Exit:
            assembler().reportExit(notice.reporter, toNumber(match.named("code")).value_or(1), message);
            break;
        case Meaning::Timeout:
            assembler().reportTimeout(notice.reporter, message);
            break;
        case Meaning::Stop:
            assembler().reportStop();
            break;
        case Meaning::Success:
        case Meaning::Failure:
            assembler().reportVerdict(notice.meaning == Meaning::Success ? Outcome::Passed : Outcome::Failed);
            break;
        }
        assembler().recognise(notice.reporter);
        m_stack.close();
    }

    void announce(const Notice& notice, const Match& match, std::string_view message) {
        const std::string_view tool = before(notice.reporter, ": ");
        if (notice.resumes && m_latest && m_latestTool == tool && assembler().isLatestNews(*m_latest)) {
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
            assembler().reportTimeout("timeout", message);
        // A launcher kills the other ranks once one has died.
        const bool isCleanUp = isKill && notice.witness == Witness::Launcher && !assembler().record().deaths.empty();
        if (isCleanUp || (notice.witness == Witness::Launcher && !described.empty() && !signal))
            return;
        if (signal && isStopRequest(*signal) && notice.witness >= Witness::Parent)
            assembler().reportVerdict(Outcome::Incomplete);
        const Announcement announcement{notice.witness, notice.reporter,     signal,
                                        message,        match.named("pid"),  match.named("host"),
                                        command,        match.named("test"), notice.proof};
        for (uint32_t more = isKill ? 1 : countRanks(match.named("ranks")); more > 1; --more)
            assembler().announce(announcement);
        Death& death = assembler().announce(announcement);
        m_latest = &death;
        m_latestTool = tool;
        Incident& incident = death.incident;
        if (incident.condition.empty())
            incident.condition = shortened(trim(match.named("condition")), 500);
        if (incident.cause.empty())
            incident.cause = match.named("cause").empty() ? incident.condition : shortened(match.named("cause"), 500);
        readFaultAddress(incident, message);

        constexpr int kMostTextLines = 60;
        m_textLines = notice.sequel == Sequel::TextAndFrames ? kMostTextLines : 0;
        if (notice.sequel == Sequel::Nothing)
            m_stack.close();
        else if (m_stack.death() != &death || m_stack.frameCount() > 1) // glog's "PC:" stands between its two headers
            m_stack.open(death, "stack");
    }

    NativeStackReader m_stack;
    Death* m_latest = nullptr;
    std::string_view m_latestTool;
    int m_textLines = 0;
};

} // namespace

FormatInfo noticeFormat() {
    std::vector<std::string_view> triggers;
    for (const Notice& notice : allNotices())
        triggers.insert(triggers.end(), notice.triggers.begin(), notice.triggers.end());
    return describeFormat<Notices>(std::move(triggers));
}

} // namespace flakescope
