#pragma once

#include "formats/Report.h"

#include <map>

namespace flakescope {

/// The output of one process, as far as the log's tags tell processes apart. The default is all lines without a tag.
using ProcessId = Index<struct ProcessTag>;
/// A position in SessionLog::attempts.
using Row = uint32_t;

/// A runner's account of one failed attempt.
struct Explanation {
    Incident details;
    LineNumber endLine = 0; ///< of the section that gives it, with the test's captured output
};

/// What a runner printed from one start to its end. The beginnings and ends of its tests are its table of attempts,
/// which takes far less memory than an event for each.
struct SessionLog {
    SessionId id;
    ProcessId process;
    SessionInfo info;
    std::vector<TestResult> attempts;
    std::map<Row, Explanation> explanations;
    std::map<Row, std::string> deathMessages; ///< the runner's words for an outer test that crashed or timed out
    Counts unnamed;                           ///< results without a name, such as dots
    std::optional<Counts> totals;
    std::string command;
    LineNumber commandLine = 0;
    LineNumber programLine = 0; ///< where its program began, if that is known and the session shows only later
    LineNumber endLine = 0;

    bool failed = false;        ///< the runner says so, whether or not it names a test
    bool isExcerpt = false;     ///< its header is missing
    bool wrapsOthers = false;   ///< each of its tests is a process of its own, which may be a runner
    bool repeats = false;       ///< it runs tests that passed again
    bool mirrorsOthers = false; ///< another runner may print the same tests in its own way
    std::string root;           ///< the folder that test names are relative to
    std::string currentFile;
    /// For a runner that prints a status before the test's teardown: the functions that tell, in a stack, whether a
    /// test was being torn down or all tests were over.
    std::string_view teardownFunction;
    std::string_view closingFunction;
};

} // namespace flakescope
