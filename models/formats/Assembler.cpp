#include "formats/Assembler.h"

#include "formats/Blame.h"
#include "formats/EchoedCommand.h"
#include "formats/LeadUp.h"
#include "run/Limits.h"
#include "text/Strings.h"

#include <algorithm>
#include <ranges>

namespace flakescope {

Assembler::Assembler(NameCache& names, LookBack lookBack)
    : m_cursor{.stream = &m_mainStream, .names = &names}, m_lookBack(std::move(lookBack)) {}

Stream* Assembler::streamTagged(std::string_view tag) {
    if (tag.empty())
        return &m_mainStream;
    if (const auto known = m_streams.find(tag); known != m_streams.end())
        return &known->second;
    return budget().allows(Limit::Streams) ? &m_streams[std::string(tag)] : nullptr;
}

void Assembler::recognise(std::string_view name) {
    name = before(name, ": ");
    if (std::ranges::find(m_record.formats, name) == m_record.formats.end())
        m_record.formats.push_back(name);
}

Session& Assembler::beginSession(std::string_view runner) {
    recognise(runner);
    if (!budget().allows(Limit::Sessions))
        return m_spareSession ? *m_spareSession : m_spareSession.emplace(m_cursor, runner);
    const LineNumber since = stream().lastActivity;
    Session& session = m_record.sessions.emplace_back(m_cursor, runner);
    if (const std::optional<QuotedLine> command = echoedCommand(m_lookBack(since))) {
        session.command = command->text;
        session.commandLine = command->line;
    }
    if (&stream() == &m_mainStream || m_record.deaths.empty() || m_record.deaths.back().stream == &stream())
        m_lastSessionLine = m_cursor.line.number;
    m_captured = false;
    return session;
}

Death Assembler::describeMoment(IncidentKind kind) const {
    Death death{.stream = &stream(), .lastLine = m_cursor.line.number, .inCapturedOutput = m_captured};
    death.incident.kind = kind;
    death.incident.line = death.incident.firstLine = m_cursor.line.number;
    // A rank's tag is often on its errors alone, and the runner's lines have none.
    death.session = stream().session ? stream().session : m_mainStream.session;
    if (death.session && death.session->wrapsOthers)
        death.session = nullptr;
    if (death.session) {
        death.row = death.session->running();
        if (!death.row && death.session->isOpen() && !death.session->info.parallel)
            death.previousRow = death.session->lastRow();
    }
    return death;
}

bool Assembler::isFallout(const Announcement& announcement) const {
    if (announcement.signal && isStopRequest(*announcement.signal) && announcement.witness != Witness::Runtime)
        return true;
    if (m_stopLine == 0 || m_lastSessionLine > m_stopLine)
        return false;
    // A timeout can use any signal, but then the death comes at once.
    constexpr LineNumber kAtOnce = 400;
    const bool testsWentOn = stream().lastActivity > m_stopLine;
    const bool isKill = announcement.signal == Signal::Kill && announcement.witness >= Witness::Parent;
    const bool alreadyClaimed = !m_record.deaths.empty() && m_record.deaths.back().incident.line > m_stopLine &&
                                m_record.deaths.back().outermost == Witness::Parent &&
                                announcement.witness <= Witness::Parent;
    return !testsWentOn && (isKill || (!alreadyClaimed && m_cursor.line.number - m_stopLine <= kAtOnce));
}

void Assembler::addContext(Death& death) {
    LineNumber after =
        m_record.deaths.empty() || m_record.deaths.back().stream != &stream() ? 0 : m_record.deaths.back().lastLine;
    after = std::max(after, stream().lastActivity);
    Incident& incident = death.incident;
    if (Stack loose = std::exchange(m_looseStack, {}); !loose.frames.empty()) {
        // backward-cpp ends with the innermost frame, and quotes its source.
        const LineNumber mostBetween = loose.frames.front().logLine > loose.frames.back().logLine ? 24 : 8;
        const auto [first, last] = std::minmax(loose.frames.front().logLine, loose.frames.back().logLine);
        if (incident.line - last <= mostBetween && last > after) {
            incident.firstLine = std::max<LineNumber>(first - 1, after + 1);
            Stack& stack = budget().addStack(incident, StackRole::Faulting, loose.label);
            for (Frame& frame : loose.frames)
                budget().addFrame(stack, std::move(frame));
        }
    }
    std::vector<QuotedLine> lines = m_lookBack(after);
    std::erase_if(lines, [&](const QuotedLine& line) { return line.line >= incident.firstLine; });
    if (const std::optional<QuotedLine> command = echoedCommand(lines))
        incident.command = command->text;
    addLeadUp(incident, std::move(lines), death.innermost != Witness::Runtime);
}

Death& Assembler::addDeath(const Announcement& announcement) {
    Death death = describeMoment(IncidentKind::Crash);
    death.innermost = death.outermost = announcement.witness;
    death.proof = announcement.proof;
    death.isFallout = isFallout(announcement);
    death.incident.signal = announcement.signal;
    if (!budget().allows(Limit::Crashes))
        return m_spareDeath = std::move(death);
    addContext(death);
    return m_record.deaths.emplace_back(std::move(death));
}

Death& Assembler::announce(const Announcement& announcement) {
    recognise(announcement.reporter);
    const LineNumber line = m_cursor.line.number;
    const bool isFull = m_spareDeath.stream != nullptr;
    Death* known = isFull ? nullptr
                          : findSameDeath(m_record.deaths, announcement, &stream(), &stream() == &m_mainStream, line,
                                          m_lastSessionLine);
    Death& death = known ? *known : addDeath(announcement);
    Incident& incident = death.incident;
    if (announcement.witness <= Witness::Handler ? !contains(incident.message, announcement.message) : !known)
        incident.addToMessage(announcement.message);
    if (!incident.signal)
        incident.signal = announcement.signal;
    if (known && announcement.signal && isStopRequest(*announcement.signal) && incident.signal == announcement.signal)
        death.isFallout = true;
    if (known && announcement.witness < Witness::ExitCode &&
        (announcement.proof == Proof::Firm || announcement.witness > death.outermost) && !death.wasOutlived())
        death.proof = Proof::Firm;
    if (death.pid.empty())
        death.pid = announcement.pid;
    if (death.host.empty())
        death.host = announcement.host;
    if (!announcement.command.empty() && (incident.command.empty() || death.outermost < Witness::Parent))
        incident.command = shortened(announcement.command, 4096);
    if (!announcement.test.empty())
        incident.test = testNamed(announcement.test);
    if (!death.wasToldBy(announcement.reporter))
        death.reporters.push_back(announcement.reporter);
    death.innermost = std::min(death.innermost, announcement.witness);
    death.outermost = std::max(death.outermost, announcement.witness);
    death.lastLine = m_lastNewsLine = line;
    reportFacet("host", announcement.host, Trust::Hint);
    return death;
}

void Assembler::confirmDeath(Session& session, const Announcement& announcement, LineNumber line) {
    constexpr size_t kFurthest = 1024;
    const TestName test = testNamed(announcement.test);
    std::deque<Death>& deaths = m_record.deaths;
    Death* same = nullptr;
    for (Death& death : deaths | std::views::reverse | std::views::take(kFurthest)) {
        if (death.session && death.session != &session)
            continue;
        const TestName struck = death.incident.test                    ? death.incident.test
                                : death.row && !death.inCapturedOutput ? session.results()[*death.row].test
                                                                       : TestName();
        if (struck == test || (!struck && framesName(death.incident, test.text()))) {
            same = &death;
            break;
        }
        if (!struck && death.incident.signal == announcement.signal) // the earliest, as tests are listed in order
            same = &death;
    }
    if (!same) {
        same = &addDeath(announcement);
        same->incident = {
            .line = line, .firstLine = line, .signal = announcement.signal}; // the lines here are not its own
        same->lastLine = line;
        same->incident.addToMessage(announcement.message);
    }
    recognise(announcement.reporter);
    same->moveTo(&session);
    same->incident.test = test;
    same->outermost = std::max(same->outermost, announcement.witness);
    same->proof = Proof::Firm;
}

bool Assembler::isLatestNews(const Death& death) const {
    return m_lastNewsLine <= death.lastLine && death.stream->lastActivity <= death.lastLine;
}

Death& Assembler::reportFinding(std::string_view reporter, std::string_view message, bool mayBeFatal) {
    recognise(reporter);
    Death report = describeMoment(IncidentKind::Finding);
    report.incident.addToMessage(message);
    report.incident.cause = report.incident.message;
    m_lastNewsLine = m_cursor.line.number;
    if (!budget().allows(Limit::Crashes))
        return m_spareDeath = std::move(report);
    return m_record.findings.emplace_back(Finding{std::move(report), mayBeFatal}).report;
}

Death& Assembler::reportTimeout(std::string_view reporter, std::string_view message) {
    recognise(reporter);
    Death timeout = describeMoment(IncidentKind::Failure);
    timeout.incident.addToMessage(message);
    m_stopLine = m_lastNewsLine = m_cursor.line.number;
    // Like a death, one timeout is told by several layers.
    if (!m_record.timeouts.empty() && !m_record.timeouts.back().wasOutlived() &&
        m_record.timeouts.back().session == timeout.session)
        return m_record.timeouts.back();
    // A process that froze in its crash handler, and was put down later, crashed.
    const bool isOfADeath = !m_record.deaths.empty() && !m_record.deaths.back().wasOutlived() &&
                            !m_record.deaths.back().isFallout && m_record.deaths.back().outermost < Witness::Parent &&
                            m_record.deaths.back().proof != Proof::Wording;
    if (isOfADeath || !budget().allows(Limit::Failures))
        return m_spareTimeout = std::move(timeout);
    return m_record.timeouts.emplace_back(std::move(timeout));
}

void Assembler::reportStop() {
    m_stopLine = m_lastNewsLine = m_cursor.line.number;
    reportVerdict(Outcome::Incomplete);
}

void Assembler::reportExit(std::string_view reporter, int64_t code, std::string_view message) {
    constexpr int kTimeoutsExitCode = 124;
    recognise(reporter);
    const std::optional<Signal> signal = signalOfExitCode(code);
    if (code == kTimeoutsExitCode)
        reportTimeout(reporter, message);
    else if (signal && !isStopRequest(*signal) && signal != Signal::Pipe)
        announce({.witness = Witness::ExitCode,
                  .reporter = reporter,
                  .signal = signal,
                  .message = message,
                  .proof = Proof::Wording});
    if (!m_captured)
        reportVerdict(code == 0 ? Outcome::Passed : Outcome::Failed);
}

void Assembler::reportVerdict(Outcome outcome) {
    const bool isNews = m_record.verdicts.empty() || m_record.verdicts.back().outcome != outcome ||
                        m_record.verdicts.back().line < std::max(m_lastSessionLine, stream().lastActivity);

    if (isNews && budget().allows(Limit::Notes))
        m_record.verdicts.push_back({m_cursor.line.number, outcome});
}

void Assembler::reportException(LoggedException exception) {
    constexpr size_t kMostKept = 1000;
    if (m_record.exceptions.size() == kMostKept)
        m_record.exceptions.pop_back();
    m_record.exceptions.push_back(std::move(exception));
}

void Assembler::reportLooseStack(Stack stack) {
    constexpr LineNumber kNextLine = 2;
    std::vector<Frame>& frames = m_looseStack.frames;
    if (frames.empty() || stack.frames.size() != 1 || stack.frames[0].logLine > frames.back().logLine + kNextLine) {
        m_looseStack = std::move(stack);
        return;
    }
    if (frames.size() == limits::kFramesPerStack)
        frames.pop_back();
    frames.push_back(std::move(stack.frames[0]));
}

void Assembler::reportFacet(std::string_view name, std::string_view value, Trust trust) {
    if (value.empty())
        return;
    const auto& facets = m_record.facets;
    const bool isRepeat =
        !facets.empty() && facets.back().name == name && facets.back().value == value && facets.back().trust == trust;
    if (!isRepeat && budget().allows(Limit::Notes))
        m_record.facets.push_back(
            {m_cursor.line.number, toUtf8(shortened(name, 100)), toUtf8(shortened(value, 200)), trust});
}

} // namespace flakescope
