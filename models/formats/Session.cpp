#include "formats/Session.h"

#include "formats/EventWriter.h"

#include <algorithm>

namespace flakescope {

Session::Session(EventWriter& events, SessionLog log) : SessionLog(std::move(log)), m_events(events) {
    constexpr size_t kFewTests = 64;
    if (id == SessionId()) // most logs have one session, and thousands of small logs feel each allocation
        attempts.reserve(kFewTests);
    millisSinceLastResult();
}

uint32_t Session::millisSinceLastResult() {
    const std::string_view stamp = m_events.line().stamp;
    if (stamp.empty())
        return TestResult::kUntimed;
    const std::optional<Duration> last = m_lastStamp;
    m_lastStamp = parseClock(stamp.size() >= 19 && stamp[4] == '-' ? stamp.substr(11) : stamp);
    if (!last || !m_lastStamp)
        return TestResult::kUntimed;
    const Duration passed = *m_lastStamp - *last;
    // Slightly backwards is two pipes out of step; far backwards is midnight.
    return static_cast<uint32_t>(
        std::max(passed < std::chrono::hours(-12) ? passed + std::chrono::days(1) : passed, Duration()).count());
}

std::optional<Row> Session::addRow(std::string_view test, LineNumber line) {
    if (test.empty() || !m_events.budget().allows(Limit::Results))
        return std::nullopt;
    if (!attempts.empty() && attempts.back().status == Status::Unfinished)
        m_unfinished[attempts.back().test.index()] = *lastRow();
    attempts.push_back({m_events.testNamed(test), line});
    return lastRow();
}

std::optional<Row> Session::takeUnfinished(std::string_view test) {
    if (!attempts.empty() && attempts.back().status == Status::Unfinished && attempts.back().test.text() == test)
        return lastRow();
    if (attempts.empty() || (m_unfinished.empty() && attempts.back().status != Status::Unfinished))
        return std::nullopt;
    const TestName name = m_events.testNamed(test); // it may be stored in another encoding
    if (attempts.back().status == Status::Unfinished && attempts.back().test == name)
        return lastRow();
    const auto node = m_unfinished.extract(name.index());
    return node ? std::optional(node.mapped()) : std::nullopt;
}

void Session::setStatus(Row row, Status status) {
    TestResult& result = attempts[row];
    if (isBad(status))
        m_lastBad[result.test.index()] = row;
    else if (isBad(result.status))
        m_lastBad.erase(result.test.index());
    m_hasPasses = m_hasPasses || !isBad(status);
    result.status = status;
}

// These two run for every test. Returned from a call, an optional row goes through memory, and stalls.
[[gnu::flatten]] void Session::start(std::string_view test) {
    m_events.noteProgress(*this, true);
    addRow(test, m_events.line().number);
}

[[gnu::flatten]] std::optional<Row> Session::finish(std::string_view test, Status status,
                                                    std::optional<Duration> duration, LineNumber line) {
    m_events.noteProgress(*this, line == 0);
    if (line == 0)
        line = m_events.line().number;
    std::optional<Row> row = takeUnfinished(test);
    if (!row)
        row = addRow(test, line);
    if (!row) {
        failed = failed || isBad(status);
        return std::nullopt;
    }
    setStatus(*row, status);
    attempts[*row].statusLine = line;
    attempts[*row].millis = duration ? static_cast<uint32_t>(std::clamp<int64_t>(duration->count(), 0, INT32_MAX))
                                     : millisSinceLastResult();
    return row;
}

void Session::amend(Status status) {
    if (const std::optional<Row> row = lastRow()) {
        setStatus(*row, status);
        attempts[*row].statusLine = m_events.line().number;
        m_events.noteProgress(*this, true);
    }
}

void Session::explain(std::string_view test, Incident details, Status status, LineNumber sectionEnd) {
    if (test.empty())
        return;
    if (details.line == 0)
        details.line = m_events.line().number;
    const TestName name = m_events.testNamed(test);
    if (!m_lastBad.contains(name.index())) {
        // A failed subtest fails a test that was printed as passed.
        if (const std::optional<Row> passed = m_hasPasses ? lastRowOf(name) : std::nullopt) {
            m_events.noteProgress(*this, false);
            setStatus(*passed, status);
            if (attempts[*passed].statusLine == 0)
                attempts[*passed].statusLine = details.line;
        } else {
            finish(test, status, std::nullopt, details.line);
        }
    }
    const auto row = m_lastBad.find(name.index());
    if (row == m_lastBad.end())
        return;
    const auto known = explanations.find(row->second);
    if (known == explanations.end()) {
        if (m_events.budget().allows(Limit::Failures))
            explanations[row->second] = {std::move(details), sectionEnd};
    } else if (known->second.details.message.empty() || (details.hasFrames() && !known->second.details.hasFrames())) {
        known->second = {std::move(details), sectionEnd};
    }
}

void Session::addUnnamed(Status status) {
    unnamed.add(status);
    info.namesPasses = false;
    m_events.noteProgress(*this, true);
}

void Session::setParallel() {
    m_events.noteProgress(*this, false);
    info.parallel = true;
}

void Session::abandon() {
    m_events.noteProgress(*this, false);
    m_isAbandoned = true;
}

void Session::resume() {
    m_events.noteProgress(*this, false);
    info.finished = false;
}

void Session::end() {
    m_events.noteProgress(*this, false);
    info.finished = true;
    endLine = m_events.line().number;
}

void Session::reopen() {
    info.finished = false;
    repeats = true;
    totals.reset();
    m_events.noteProgress(*this, true);
}

std::optional<Row> Session::running() const {
    if (!isOpen() || info.parallel || attempts.empty() || attempts.back().status != Status::Unfinished)
        return std::nullopt;
    return lastRow();
}

std::optional<Row> Session::lastRowOf(TestName test) {
    for (; m_indexedRows < attempts.size(); ++m_indexedRows)
        m_lastRows[attempts[m_indexedRows].test.index()] = m_indexedRows;
    const auto found = m_lastRows.find(test.index());
    return found == m_lastRows.end() ? std::nullopt : std::optional(found->second);
}

bool Session::hasFailed(std::string_view test) const {
    return m_lastBad.contains(m_events.testNamed(test).index());
}

} // namespace flakescope
