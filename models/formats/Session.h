#pragma once

#include "formats/Budget.h"
#include "input/Line.h"
#include "run/Run.h"

#include <map>

namespace flakescope {

class Session;

/// The output of one process, as far as the log's tags tell processes apart.
struct Stream {
    Session* session = nullptr;  ///< the latest to be active
    LineNumber lastActivity = 0; ///< the last line to show that a runner was alive
};

/// What a Session needs to know of the reading.
struct Cursor {
    Line line;
    Stream* stream = nullptr;
    NameCache* names = nullptr;
    Budget budget;
};

/// A runner's account of one failed attempt.
struct Explanation {
    Incident details;
    LineNumber endLine = 0; ///< of the section that gives it, with the test's captured output
};

/// One start of a test runner, as its format reports it. Unless a line is given, things happen at the current line.
class Session {
public:
    using Row = uint32_t; ///< an index into results()

    Session(Cursor& cursor, std::string_view runner);

    void start(std::string_view test);
    /// Ends the attempt that start() began, or records a whole one.
    void finish(std::string_view test, Status status, std::optional<Duration> duration = {}, LineNumber line = 0);
    /// Changes the verdict on the latest attempt.
    void amend(Status status);
    /// Says why the test's last attempt failed. If none did so far, the test is recorded with `status`.
    void explain(std::string_view test, Incident details, Status status = Status::Failed, LineNumber sectionEnd = 0);
    /// A verdict without a name, such as a dot.
    void addUnnamed(Status status);
    /// The runner gave its verdict.
    void end();
    /// It goes on after a verdict, with the same tests again.
    void reopen();

    bool isOpen() const { return !info.finished && !abandoned; }
    /// The attempt that is under way, if only one can be.
    std::optional<Row> running() const;
    std::optional<Row> lastRow() const;
    std::optional<Row> lastRowOf(TestName test) const;
    bool hasFailed(std::string_view test) const;
    const Counts& unnamed() const { return m_unnamed; }
    std::vector<TestResult>& results() { return m_results; }
    const std::vector<TestResult>& results() const { return m_results; }
    std::map<Row, Explanation>& explanations() { return m_explanations; }

    // What the format knows about the session as a whole.
    SessionInfo info;
    std::optional<Counts> totals;
    bool failed = false;      ///< the runner says so, whether or not it names a test
    bool abandoned = false;   ///< it was interrupted, or its process is known to be gone
    bool isExcerpt = false;   ///< its header is missing
    bool wrapsOthers = false; ///< each of its tests is a process of its own, as in CTest
    std::string root;         ///< the folder that test names are relative to
    std::string currentFile;
    /// For a runner that prints a verdict before the test's teardown: the functions that tell, in a stack, whether a
    /// test was being torn down or all tests were over.
    std::string_view teardownFunction;
    std::string_view closingFunction;

    // What the Assembler works out.
    Stream* stream;
    std::string command;
    LineNumber commandLine = 0;
    LineNumber endLine = 0;
    bool isInner = false;    ///< it ran as a test of another runner
    bool superseded = false; ///< that runner tried it again
    bool repeats = false;

private:
    void noteActivity();
    std::optional<Row> takeUnfinished(std::string_view test);
    std::optional<Row> addRow(std::string_view test, LineNumber line);
    void setStatus(Row row, Status status);
    uint32_t millisSinceLastVerdict();

    Cursor& m_cursor;
    std::vector<TestResult> m_results;
    std::map<Row, Explanation> m_explanations;
    std::map<uint32_t, Row> m_unfinished; ///< by test; the last row is not in here
    std::map<uint32_t, Row> m_lastBad;    ///< by test
    Counts m_unnamed;
    bool m_hasPasses = false;
    std::optional<Duration> m_lastStamp;
};

} // namespace flakescope
