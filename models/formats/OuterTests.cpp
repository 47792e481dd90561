// The part of the Assembler that reconciles a runner such as CTest with the runners inside its tests.

#include "formats/Assembler.h"

#include <algorithm>

namespace flakescope {
namespace {

/// The entries at the end of `list` that lie in the test's output.
template <typename Visit>
void forEachIn(std::deque<Death>& list, const OuterTest& test, Visit visit) {
    constexpr size_t kFurthest = 1024;
    for (size_t age = 0; age < std::min(list.size(), kFurthest); ++age) {
        Death& death = list[list.size() - 1 - age];
        if (death.stream == test.stream && death.incident.line >= test.firstLine &&
            death.incident.line <= test.lastLine)
            visit(death);
    }
}

bool showsTrouble(const Session& session) {
    return session.failed || (session.totals && session.totals->failed + session.totals->error > 0) ||
           std::ranges::any_of(session.results(), [](const TestResult& result) { return isBad(result.status); });
}

} // namespace

Session& Assembler::beginLateSession(std::string_view runner) {
    constexpr LineNumber kJustBefore = 60;
    const Death* const death = m_record.deaths.empty() ? nullptr : &m_record.deaths.back();
    const bool isDying = death && death->stream == &stream() && !death->wasOutlived() &&
                         death->outermost < Witness::Parent && m_cursor.line.number - death->lastLine <= kJustBefore;
    const LineNumber lastSession = m_lastSessionLine;
    const LineNumber lastActivity = stream().lastActivity;
    Session& session = beginSession(runner);
    if (isDying) {
        m_lastSessionLine = lastSession;
        stream().lastActivity = lastActivity;
    }
    return session;
}

std::vector<Session*> Assembler::sessionsIn(const OuterTest& test) {
    std::deque<Session>& sessions = m_record.sessions;
    std::vector<Session*> inner;
    auto session =
        std::ranges::lower_bound(sessions, test.firstLine, {}, [](const Session& known) { return known.info.line; });
    for (; session != sessions.end() && session->info.line <= test.lastLine; ++session) {
        if (session->stream == test.stream && !session->wrapsOthers)
            inner.push_back(&*session);
    }
    return inner;
}

void Assembler::finishOuterTest(Session& session, OuterTest test) {
    const std::vector<Session*> inner = sessionsIn(test);
    if (const auto earlier = m_innerOf.find(test.name); earlier != m_innerOf.end()) {
        for (Session* attempt : earlier->second)
            attempt->superseded = attempt->info.line > session.info.line;
        m_innerOf.erase(earlier);
    }
    if (!inner.empty())
        m_innerOf[std::string(test.name)] = inner;

    Session* const last = inner.empty() ? nullptr : inner.back();
    bool isExplained = std::ranges::any_of(inner, [](const Session* one) { return showsTrouble(*one); });
    if (test.status == Status::Crashed || test.status == Status::TimedOut) {
        settleOuterDeath(session, test, last);
        isExplained = true;
    } else {
        // A sanitizer ends a process with a plain exit status, and a pass by pattern can hide a crash.
        forEachIn(m_record.deaths, test, [&](Death& death) {
            isExplained = isExplained || death.row;
            if (!death.row && !death.incident.test && (death.proof != Proof::Wording || isBad(test.status)))
                death.incident.test = testNamed(test.name);
            if (death.proof == Proof::Wording && !isBad(test.status))
                death.isFallout = true;
        });
        if (!last || (isBad(test.status) && !isExplained)) {
            session.finish(test.name, test.status, test.duration, test.line);
            test.details.line = test.line;
            if (isBad(test.status))
                session.explain(test.name, std::move(test.details), test.status);
        }
    }
    for (Session* one : inner) {
        one->isInner = true;
        one->abandoned = !one->info.finished;
    }
    if (test.stream->session == last)
        test.stream->session = nullptr;
    test.stream->lastActivity = std::max(test.stream->lastActivity, test.lastLine + 1);
}

void Assembler::settleOuterDeath(Session& session, const OuterTest& test, Session* inner) {
    const bool isTimeout = test.status == Status::TimedOut;
    std::deque<Death>& list = isTimeout ? m_record.timeouts : m_record.deaths;
    Death* death = nullptr;
    forEachIn(list, test, [&](Death& told) {
        if (!death && (!told.wasOutlived() || told.stream->lastActivity > test.lastLine))
            death = &told;
    });
    if (!death && isTimeout) // it froze in its crash handler
        forEachIn(m_record.deaths, test,
                  [&](Death& told) { death = told.wasOutlived() || told.isFallout ? death : &told; });
    if (!death) {
        if (!budget().allows(Limit::Crashes))
            return;
        death = &list.emplace_back(Death{.stream = test.stream,
                                         .session = inner,
                                         .row = inner ? inner->running() : std::nullopt,
                                         .innermost = Witness::Parent,
                                         .lastLine = test.line});
        death->incident.kind = isTimeout ? IncidentKind::Failure : IncidentKind::Crash;
        death->incident.line = death->incident.firstLine = test.line;
        death->incident.message = test.details.message;
    }
    Incident& incident = death->incident;
    incident.line = std::min(incident.line, test.line);
    incident.firstLine = std::min(incident.firstLine, test.line);
    if (!incident.signal)
        incident.signal = test.signal;
    death->outermost = Witness::Parent;
    death->proof = Proof::Firm;
    death->isFallout = false;
    if (!death->row && !incident.test) {
        session.finish(test.name, test.status, test.duration, test.line);
        death->moveTo(&session);
        death->row = session.lastRowOf(testNamed(test.name));
    }
}

} // namespace flakescope
