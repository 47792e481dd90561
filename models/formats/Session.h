#pragma once

#include "formats/SessionLog.h"

#include <unordered_map>

namespace flakescope {

class EventWriter;

/// A SessionLog while its format writes it. Unless a line is given, things happen at the current line.
class Session : public SessionLog {
public:
    Session(EventWriter& events, SessionLog log);

    void start(std::string_view test);
    /// Ends the attempt that start() began, or records a whole one. Returns its row, unless a limit dropped it.
    std::optional<Row> finish(std::string_view test, Status status, std::optional<Duration> duration = {},
                              LineNumber line = 0);
    /// Changes the status of the latest attempt.
    void amend(Status status);
    /// Says why the test's last attempt failed. If none did so far, the test is recorded with `status`.
    void explain(std::string_view test, Incident details, Status status = Status::Failed, LineNumber sectionEnd = 0);
    /// A result without a name, such as a dot.
    void addUnnamed(Status status);
    /// Its tests run in several processes.
    void setParallel();
    /// The runner printed its summary.
    void end();
    /// It goes on after a summary, with other tests.
    void resume();
    /// It goes on after a summary, with the same tests again.
    void reopen();
    /// It was interrupted, or its process is known to be gone.
    void abandon();

    bool isOpen() const { return !info.finished && !m_isAbandoned; }
    bool isAbandoned() const { return m_isAbandoned; }
    /// The attempt that is under way, if only one can be.
    std::optional<Row> running() const;
    std::optional<Row> lastRow() const {
        return attempts.empty() ? std::nullopt : std::optional(static_cast<Row>(attempts.size() - 1));
    }
    std::optional<Row> lastRowOf(TestName test);
    bool hasFailed(std::string_view test) const;

private:
    std::optional<Row> takeUnfinished(std::string_view test);
    std::optional<Row> addRow(std::string_view test, LineNumber line);
    void setStatus(Row row, Status status);
    uint32_t millisSinceLastResult();

    EventWriter& m_events;
    // These three are by TestName::index().
    std::map<uint32_t, Row> m_unfinished; ///< the last row is not in here
    std::map<uint32_t, Row> m_lastBad;
    std::unordered_map<uint32_t, Row> m_lastRows; ///< of the first m_indexedRows; most logs never ask
    Row m_indexedRows = 0;
    bool m_hasPasses = false;
    bool m_isAbandoned = false;
    std::optional<Duration> m_lastStamp;
};

} // namespace flakescope
