#include "tests/assemble/Snippets.h"

using namespace flakescope;
using namespace flakescope::test;

class SessionsTest : public QObject {
    Q_OBJECT

private slots:
    void knowsWhatRanAtTheEnd_data() {
        addCaseColumns();
        addCase("a test that began", kRunning, "running Kiln.Heats");
        addCase("between two tests", kPytest, "after test_kiln.py::test_lights");
        addCase("after the summary", kRunning + kPassing, "closed");
        addCase("a second session", kRunning + kPytest, "after test_kiln.py::test_lights");
        addCase("workers", "=== test session starts ===\n2 workers [2 items]\ntest_kiln.py::test_heats\n", "open");
        addCase("another process's test", tagged("[rank1]: ", kRunning), "none");
        addCase("an outer test's output is over", kCTestStart + ctestStatus("***Failed") + kRunning, "none");
    }
    void knowsWhatRanAtTheEnd() {
        const Case given;
        ProcessState state;
        for (const StateChange& change : followSessions(given.events, findDuplicates(given.events)).after)
            state = change.process == ProcessId() ? change.state : state;
        const auto nameOf = [&](Row row) { return qs(given.events[*state.session].attempts[row].test); };
        const QString found = state.running    ? "running " + nameOf(*state.running)
                              : state.previous ? "after " + nameOf(*state.previous)
                                               : QString(!state.session ? "none"
                                                         : state.isOpen ? "open"
                                                                        : "closed");
        QTEST(found, "expected");
    }

    void nests_data() {
        addCaseColumns();
        const std::string attempt = ctestStatus("***Failed") + googleTestLog({"a.B:fail"});
        addCase("one after another", kRunning + kPassing + kPytest, "top, top");
        addCase("in an outer test's output", kCTestStart + attempt, "top, inner");
        addCase("an outer test that ran twice", kCTestStart + attempt + "    Start 1: kiln\n" + attempt,
                "top, retried, inner");
        addCase("the outer runner ran twice", kCTestStart + attempt + kCTestStart + attempt, "top, inner, top, inner");
    }
    void nests() {
        const Case given;
        QStringList found;
        for (const Nesting nesting : followSessions(given.events, findDuplicates(given.events)).nesting)
            found << (nesting.isRetried ? "retried" : nesting.isInner ? "inner" : "top");
        QTEST(found.join(", "), "expected");
    }
};

FLAKESCOPE_TEST(SessionsTest)
#include "SessionsTest.moc"
