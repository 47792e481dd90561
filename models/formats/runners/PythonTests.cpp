#include "formats/runners/PythonTests.h"

#include "formats/TestNames.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

std::string relativeFile(std::string_view file, const SessionLog* session) {
    const std::string path = replaceAll(file, "\\", "/");
    std::string_view rest = path;
    if (session && !session->currentFile.empty() && rest.ends_with(session->currentFile))
        return session->currentFile;
    if (session && !session->root.empty() && skipPrefix(rest, replaceAll(session->root, "\\", "/") + '/'))
        return std::string(rest);
    const size_t folder = std::min(rest.find("/tests/"), rest.find("/test/"));
    return std::string(folder == std::string_view::npos ? baseName(rest) : rest.substr(folder + 1));
}

} // namespace

std::optional<PythonTest> findPythonTest(const Incident& incident, const SessionLog* session) {
    // Its file says that it is a test, or a runner called it.
    const bool isUnderRunner = hasFunction(incident, "_callTestMethod") || hasFunction(incident, "pytest_pyfunc_call");
    const Frame* const test = findFrame(incident, [&](const Frame& frame) {
        return frame.language == Language::Python && frame.function.starts_with("test") &&
               (isUnderRunner || contains(frame.file, "test")) && !contains(frame.file, "_pytest") &&
               !contains(frame.file, "unittest");
    });
    if (!test)
        return std::nullopt;
    const auto isFrom = [&](std::string_view package) {
        return findFrame(incident, [&](const Frame& frame) { return contains(frame.file, package); }) != nullptr;
    };
    return PythonTest{relativeFile(test->file, session), test->function, isFrom("unittest") && !isFrom("_pytest")};
}

} // namespace flakescope
