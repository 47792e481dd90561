#include "formats/Blame.h"

#include "formats/TestNames.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

template <typename Predicate>
const Frame* findFrame(const Incident& incident, Predicate isWanted) {
    for (const bool faulting : {true, false}) {
        for (const Stack& stack : incident.stacks) {
            if ((stack.role == StackRole::Faulting) != faulting)
                continue;
            if (const auto frame = std::find_if(stack.frames.rbegin(), stack.frames.rend(), isWanted);
                frame != stack.frames.rend())
                return &*frame;
        }
    }
    return nullptr;
}

bool hasFunction(const Incident& incident, std::string_view name) {
    return !name.empty() && findFrame(incident, [&](const Frame& frame) { return frame.function == name; });
}

/// Its file says that it is one, or that a runner called it.
const Frame* findPythonTest(const Incident& incident) {
    const bool isUnderRunner = hasFunction(incident, "_callTestMethod") || hasFunction(incident, "pytest_pyfunc_call");
    return findFrame(incident, [&](const Frame& frame) {
        return frame.language == Language::Python && frame.function.starts_with("test") &&
               (isUnderRunner || contains(frame.file, "test")) && !contains(frame.file, "_pytest") &&
               !contains(frame.file, "unittest");
    });
}

/// "Suite_Name" of "ns::Suite_Name_Test<int>::TestBody()".
std::string_view googleTestClass(std::string_view function) {
    if (!contains(function, "::TestBody"))
        return {};
    std::string_view name = afterLast(afterLast(before(before(function, "::TestBody"), "<"), "::"), " ");
    return skipSuffix(name, "_Test") ? name : std::string_view();
}

/// As pytest would print the path.
std::string relativeFile(std::string_view file, const Session* session) {
    const std::string path = replaceAll(file, "\\", "/");
    std::string_view rest = path;
    if (session && !session->currentFile.empty() && rest.ends_with(session->currentFile))
        return session->currentFile;
    if (session && !session->root.empty() && skipPrefix(rest, replaceAll(session->root, "\\", "/") + '/'))
        return std::string(rest);
    const size_t folder = std::min(rest.find("/tests/"), rest.find("/test/"));
    return std::string(folder == std::string_view::npos ? baseName(rest) : rest.substr(folder + 1));
}

std::string testFromFrames(const Incident& incident, const Session* session) {
    if (const Frame* frame = findPythonTest(incident)) {
        const std::string file = relativeFile(frame->file, session);
        const auto isFrom = [&](std::string_view package) {
            return findFrame(incident, [&](const Frame& other) { return contains(other.file, package); });
        };
        if (isFrom("unittest") && !isFrom("_pytest")) // the dump does not give the class
            return replaceAll(before(file, ".py"), "/", ".") + '.' + frame->function;
        return file + "::" + frame->function;
    }
    // A failed assert() names its function.
    const Frame* const body =
        findFrame(incident, [](const Frame& one) { return contains(googleTestClass(one.function), "_"); });
    const std::string_view name = googleTestClass(body ? body->function : firstLine(incident.message));
    return contains(name, "_") ? std::string(before(name, "_")) + '.' + std::string(after(name, "_")) : std::string();
}

/// The report came through stderr ahead of stdout's last lines, so the test to blame is named only after it.
void blameLateName(Death& death) {
    Session& session = *death.session;
    const std::optional<Session::Row> last = session.lastRow();
    if (!last || last == death.row || session.info.parallel || session.info.finished)
        return;
    const TestResult& unfinished = session.results()[*last];
    if (unfinished.status != Status::Unfinished || unfinished.line < death.incident.line)
        return;
    if (death.row && (isBad(session.results()[*death.row].status) ||
                      framesName(death.incident, session.results()[*death.row].test.text())))
        return;
    constexpr LineNumber kSoon = 6;
    if (framesName(death.incident, unfinished.test.text()) ||
        unfinished.line <= death.lastLine + (death.row ? 0 : kSoon))
        death.row = last;
}

void blameTeardown(Death& death) {
    const Session& session = *death.session;
    if (death.row || !death.previousRow || session.teardownFunction.empty() ||
        hasFunction(death.incident, session.closingFunction))
        return;
    const bool isOnVerdictLine = session.results()[*death.previousRow].statusLine == death.incident.line;
    if (isOnVerdictLine || hasFunction(death.incident, session.teardownFunction))
        death.row = death.previousRow;
}

/// A report in a failed test's captured output is of that test's child.
void blameCapturingTest(Death& death) {
    for (const auto& [row, explanation] : death.session->explanations()) {
        if (explanation.details.line < death.incident.line && death.incident.line <= explanation.endLine)
            death.row = row;
    }
}

} // namespace

bool framesName(const Incident& incident, std::string_view test) {
    const std::string family = testFamily(test);
    const std::string_view function = shortTestName(family);
    const std::string asClass = replaceAll(family, ".", "_");
    return findFrame(incident, [&](const Frame& frame) {
        return frame.function == function || frame.function == afterLast(function, ".") ||
               googleTestClass(frame.function) == asClass;
    });
}

void settleBlame(Death& death, NameCache& names) {
    Incident& incident = death.incident;
    Session* const session = death.session;
    if (session) {
        incident.sessionLine = session->info.line;
        if (incident.command.empty())
            incident.command = session->command;
    }
    if (incident.test) {
        death.row = session ? session->lastRowOf(incident.test) : std::nullopt;
        return;
    }
    if (session && death.inCapturedOutput) {
        death.row.reset();
        blameCapturingTest(death);
    } else if (session && incident.kind == IncidentKind::Crash) {
        blameTeardown(death);
        blameLateName(death);
    }
    if (session && death.row) {
        incident.test = session->results()[*death.row].test;
        return;
    }
    const bool isAfterSummary =
        session && session->endLine != 0 && session->endLine <= incident.line && session->info.finished;
    if (const std::string inferred = isAfterSummary ? std::string() : testFromFrames(incident, session);
        !inferred.empty()) {
        incident.test = names.intern(inferred);
        incident.testInferred = true;
        // Under a parallel runner, the attempt that never ended has the full name.
        for (size_t row = 0; session && session->info.parallel && row < session->results().size(); ++row) {
            const TestResult& result = session->results()[row];
            if (result.status == Status::Unfinished && framesName(incident, result.test.text())) {
                incident.test = result.test;
                death.row = static_cast<Session::Row>(row);
            }
        }
    }
}

} // namespace flakescope
