#pragma once

// Logs for tests: as text, as files, and as what the core makes of them.

#include "assemble/LogParser.h"
#include "snapshot/Load.h"
#include "snapshot/Snapshot.h"

#include <QTemporaryDir>

namespace flakescope::test {

/// A folder that is removed with this object.
class LogFolder {
public:
    LogFolder();

    /// Makes the folders in `name` too. Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;
    /// The folder's own path, or one inside it.
    std::string path(const std::string& name = {}) const;
    Snapshot snapshot(const LoadOptions& options = {}) const;

private:
    QTemporaryDir m_folder;
};

/// Throws if it cannot be read.
std::string readFile(const std::string& path);

/// The one run in a log, under the default rules. It has no path, and none of what depends on other runs.
Run parseLog(std::string_view bytes, const ParseOptions& options = {});
Snapshot snapshotOf(const std::vector<std::string>& paths, const LoadOptions& options = {});
/// Of resources/example, read once.
const Snapshot& exampleSnapshot();
/// Throws if there is no such run.
const AnalysedRun& runAt(const Snapshot& snapshot, std::string_view path);

/// A run in one line: "crashed; SIGSEGV in a.B; failure in a.C".
QString outline(const Run& run);

/// What GoogleTest prints for tests given as "a.Passes", "a.Fails:fail", "a.IsSkipped:skip" or "a.Dies:crash".
std::string googleTestLog(const std::vector<std::string>& tests);
/// What pytest prints without -v for tests of t/a.py, given as "passes" or "fails:fail". It explains no failure.
std::string pytestDotsLog(const std::vector<std::string>& tests);
/// A JUnit XML report on tests of one class, given as "passes" or "fails:fail", each on its own line from line 2 on.
std::string xmlReport(const std::string& className, const std::vector<std::string>& tests,
                      const std::string& attributes = {});

} // namespace flakescope::test
