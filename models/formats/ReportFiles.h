#pragma once

// Where build tools put their report files, and what they call the files and the tests in them.

#include <optional>
#include <string>
#include <string_view>

namespace flakescope {

/// Whether a build tool fills this folder with a report for each test class. `folder` ends in a slash.
bool isBuildReportFolder(std::string_view folder);

/// The class that a report of this name is about: "TEST-a.BTest.xml" gives "a.BTest".
std::optional<std::string_view> classOfReport(std::string_view fileName);
/// The class whose report a file of this name would repeat as text: "a.BTest.txt" gives "a.BTest".
std::optional<std::string_view> classOfTextReport(std::string_view fileName);
/// Whether a file of this name, among a build's reports, holds what the tests printed.
bool isCapturedOutput(std::string_view fileName);

/// A test's name with dots between its parts, so that a console's and a report's spelling can be compared:
/// "tests/a.py::B::t[x/y]" is "tests.a.B.t[x/y]". A report may have more parts in front.
std::string dottedTestName(std::string_view name);

} // namespace flakescope
