#include "tests/support/Digest.h"

#include "tests/support/Logs.h"

#include <fmt/core.h>

namespace flakescope::test {

QStringList digest(const Run& run, LineNumbers numbers) {
    QStringList facts{outline(run)};
    const auto add = [&](LineNumber line, const std::string& fact) {
        facts << QString::fromStdString(numbers == LineNumbers::Kept ? fmt::format("{}: {}", line, fact) : fact);
    };
    add(run.outcomeAt.line, fmt::format("{} passed, {} failed, {} errors, {} skipped", run.counts.passed,
                                        run.counts.failed, run.counts.error, run.counts.skipped));
    for (const SessionInfo& session : run.sessions)
        add(session.line, fmt::format("{} finished: {}", session.runner, session.finished));
    for (const TestResult& result : run.results)
        add(result.line, fmt::format("{} {}", result.test.text(), wordFor(result.status)));
    for (const Incident& incident : run.incidents) {
        add(incident.line, fmt::format("cause {} ({})", incident.cause, incident.condition));
        add(incident.line, "message " + incident.message);
        for (const Stack& stack : incident.stacks) {
            for (const Frame& frame : stack.frames)
                add(frame.logLine, fmt::format("{} {}:{} {}", frame.function, frame.file, frame.line, frame.module));
        }
    }
    for (const auto& [name, value] : run.loggedFacets)
        add(0, fmt::format("{}={}", name, value));
    return facts;
}

} // namespace flakescope::test
