#include "formats/Session.h"

#include <algorithm>

namespace flakescope {

Session::Session(Cursor& cursor, std::string_view runner)
    : info{.runner = runner, .line = cursor.line.number}, stream(cursor.stream), m_cursor(cursor) {
    millisSinceLastVerdict();
    noteActivity();
}

void Session::noteActivity() {
    if (!wrapsOthers)
        stream->session = this;
    if (!info.parallel && !wrapsOthers)
        stream->lastActivity = m_cursor.line.number;
}

uint32_t Session::millisSinceLastVerdict() {
    const std::string_view stamp = m_cursor.line.stamp;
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

std::optional<Session::Row> Session::addRow(std::string_view test, LineNumber line) {
    if (test.empty() || !m_cursor.budget.allows(Limit::Results))
        return std::nullopt;
    if (!m_results.empty() && m_results.back().status == Status::Unfinished)
        m_unfinished[m_results.back().test.index()] = *lastRow();
    m_results.push_back({m_cursor.names->intern(test), line});
    return lastRow();
}

std::optional<Session::Row> Session::takeUnfinished(std::string_view test) {
    if (!m_results.empty() && m_results.back().status == Status::Unfinished && m_results.back().test.text() == test)
        return lastRow();
    if (m_results.empty() || (m_unfinished.empty() && m_results.back().status != Status::Unfinished))
        return std::nullopt;
    const TestName name = m_cursor.names->intern(test); // it may be stored in another encoding
    if (m_results.back().status == Status::Unfinished && m_results.back().test == name)
        return lastRow();
    const auto node = m_unfinished.extract(name.index());
    return node ? std::optional(node.mapped()) : std::nullopt;
}

void Session::setStatus(Row row, Status status) {
    TestResult& result = m_results[row];
    if (isBad(status))
        m_lastBad[result.test.index()] = row;
    else if (isBad(result.status))
        m_lastBad.erase(result.test.index());
    m_hasPasses = m_hasPasses || !isBad(status);
    result.status = status;
}

void Session::start(std::string_view test) {
    noteActivity();
    addRow(test, m_cursor.line.number);
}

void Session::finish(std::string_view test, Status status, std::optional<Duration> duration, LineNumber line) {
    if (line == 0) {
        line = m_cursor.line.number;
        noteActivity();
    }
    std::optional<Row> row = takeUnfinished(test);
    if (!row)
        row = addRow(test, line);
    if (!row) {
        failed = failed || isBad(status);
        return;
    }
    setStatus(*row, status);
    m_results[*row].statusLine = line;
    m_results[*row].millis = duration ? static_cast<uint32_t>(std::clamp<int64_t>(duration->count(), 0, INT32_MAX))
                                      : millisSinceLastVerdict();
}

void Session::amend(Status status) {
    if (const std::optional<Row> row = lastRow()) {
        setStatus(*row, status);
        m_results[*row].statusLine = m_cursor.line.number;
        noteActivity();
    }
}

void Session::explain(std::string_view test, Incident details, Status status, LineNumber sectionEnd) {
    if (test.empty())
        return;
    if (details.line == 0)
        details.line = m_cursor.line.number;
    const TestName name = m_cursor.names->intern(test);
    if (!m_lastBad.contains(name.index())) {
        // A failed subtest fails a test that was printed as passed.
        if (const std::optional<Row> passed = m_hasPasses ? lastRowOf(name) : std::nullopt) {
            setStatus(*passed, status);
            if (m_results[*passed].statusLine == 0)
                m_results[*passed].statusLine = details.line;
        } else {
            finish(test, status, std::nullopt, details.line);
        }
    }
    const auto row = m_lastBad.find(name.index());
    if (row == m_lastBad.end())
        return;
    const auto known = m_explanations.find(row->second);
    if (known == m_explanations.end()) {
        if (m_cursor.budget.allows(Limit::Failures))
            m_explanations[row->second] = {std::move(details), sectionEnd};
    } else if (known->second.details.message.empty() || (details.hasFrames() && !known->second.details.hasFrames())) {
        known->second = {std::move(details), sectionEnd};
    }
}

void Session::addUnnamed(Status status) {
    m_unnamed.add(status);
    info.namesPasses = false;
    noteActivity();
}

void Session::end() {
    info.finished = true;
    endLine = m_cursor.line.number;
}

void Session::reopen() {
    info.finished = false;
    repeats = true;
    totals.reset();
    noteActivity();
}

std::optional<Session::Row> Session::running() const {
    if (!isOpen() || info.parallel || m_results.empty() || m_results.back().status != Status::Unfinished)
        return std::nullopt;
    return lastRow();
}

std::optional<Session::Row> Session::lastRow() const {
    return m_results.empty() ? std::nullopt : std::optional(static_cast<Row>(m_results.size() - 1));
}

std::optional<Session::Row> Session::lastRowOf(TestName test) const {
    constexpr size_t kFurthest = 100'000; // keeps a log of nothing but failures from taking quadratic time
    for (size_t row = m_results.size(); row > 0 && m_results.size() - row < kFurthest; --row) {
        if (m_results[row - 1].test == test)
            return static_cast<Row>(row - 1);
    }
    return std::nullopt;
}

bool Session::hasFailed(std::string_view test) const {
    return m_lastBad.contains(m_cursor.names->intern(test).index());
}

} // namespace flakescope
