#include "formats/ReportFiles.h"

#include "run/Artifact.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {

bool isBuildReportFolder(std::string_view folder) {
    skipSuffix(folder, "/");
    const std::string_view name = baseName(folder);
    if (name == "surefire-reports" || name == "failsafe-reports")
        return true;
    folder.remove_suffix(name.size()); // Gradle has a folder for each task
    return ('/' + std::string(folder)).ends_with("/build/test-results/");
}

// Ant began this naming, and Surefire and Gradle follow it.
std::optional<std::string_view> classOfReport(std::string_view fileName) {
    if (!skipPrefix(fileName, "TEST-"))
        return std::nullopt;
    return withoutExtensions(fileName);
}

// Surefire writes a.BTest.txt, and Ant TEST-a.BTest.txt.
std::optional<std::string_view> classOfTextReport(std::string_view fileName) {
    const std::string_view stem = withoutExtensions(fileName);
    if (!fileName.substr(stem.size()).starts_with(".txt"))
        return std::nullopt;
    return classOfReport(fileName).value_or(stem);
}

// Surefire's redirectTestOutputToFile, and what a fork wrote past Surefire's channel.
bool isCapturedOutput(std::string_view fileName) {
    const std::string_view stem = withoutExtensions(fileName);
    return stem.ends_with("-output") || stem.ends_with(".dump") || stem.ends_with(".dumpstream");
}

std::string dottedTestName(std::string_view name) {
    skipSuffix(name, "()");
    const size_t parameters = std::min(name.find_first_of("[("), name.size());
    std::string_view path = name.substr(0, parameters);
    skipSuffix(path, ".py"); // pytest, for a file that could not be collected
    std::string dotted = replaceAll(replaceAll(path, ".py::", "."), "::", ".");
    // Folders, the JVM's nested classes, and the space after nextest's binary.
    std::ranges::replace_if(dotted, [](char c) { return c == '/' || c == '\\' || c == '$' || c == ' '; }, '.');
    return dotted.append(name.substr(parameters));
}

} // namespace flakescope
