#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

namespace {

const std::string kRunning = "[==========] Running 2 tests from 1 test suite.\n"
                             "[ RUN      ] Kiln.Lights\n"
                             "[       OK ] Kiln.Lights (1 ms)\n"
                             "[ RUN      ] Kiln.Heats\n";
const std::string kPassing = "[       OK ] Kiln.Heats (1 ms)\n"
                             "[==========] 2 tests from 1 test suite ran. (2 ms total)\n"
                             "[  PASSED  ] 2 tests.\n";
const std::string kPytest = "=== test session starts ===\n"
                            "collected 2 items\n\n"
                            "test_kiln.py::test_lights PASSED [ 50%]\n";
const std::string kTerminate = "terminate called after throwing an instance of 'std::runtime_error'\n"
                               "  what():  too hot\n";

std::string handlerReport(const std::string& pid) {
    return "[node1:" + pid + " :0:" + pid + "] Caught signal 11 (Segmentation fault: address not mapped to object)\n" +
           "==== backtrace (tid: " + pid + ") ====\n" +
           " 0 0x00000000004011aa read_probe()  kiln.c:7\n"
           "=================================\n";
}

std::string shellReport(const std::string& pid, const std::string& signal) {
    return "run.sh: line 3: " + pid + ' ' + signal + "      (core dumped) ./kiln_test\n";
}

std::string faulthandlerReport(const std::string& test) {
    return "Fatal Python error: Segmentation fault\n\n"
           "Current thread 0x00007f0000000001 (most recent call first):\n"
           "  File \"/src/kiln.py\", line 4 in read_probe\n"
           "  File \"/src/test_kiln.py\", line 9 in " +
           test + '\n';
}

void addCase(const char* name, const std::string& log, const QString& expected) {
    QTest::newRow(name) << QByteArray::fromStdString(log) << expected;
}

} // namespace

class AssemblerTest : public QObject {
    Q_OBJECT

private slots:
    void concludes_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("expected");

        addCase("one death told by four layers",
                kRunning + kTerminate + shellReport("41", "Aborted") + "make: *** [Makefile:2: test] Error 134\n" +
                    "##[error]Process completed with exit code 2.\n",
                "crashed; SIGABRT in Kiln.Heats");
        addCase("handler and shell name one PID",
                kRunning + handlerReport("41") + shellReport("41", "Segmentation fault"),
                "crashed; SIGSEGV in Kiln.Heats");
        addCase("the first signal stands", kRunning + handlerReport("41") + shellReport("41", "Aborted"),
                "crashed; SIGSEGV in Kiln.Heats");
        addCase("two PIDs in handlers", handlerReport("41") + handlerReport("42"), "crashed; SIGSEGV; SIGSEGV");
        addCase("two PIDs in the shell", shellReport("41", "Aborted") + shellReport("42", "Aborted"),
                "crashed; SIGABRT; SIGABRT");
        addCase("two sessions", googleTestLog({"a.B:crash"}) + googleTestLog({"a.C:crash"}),
                "crashed; SIGSEGV in a.B; SIGSEGV in a.C");

        addCase("blame goes to the running test, not the failed one", googleTestLog({"a.B:fail", "a.C:crash"}),
                "crashed; failure in a.B; SIGSEGV in a.C");
        addCase("a crash glued to a test's id",
                kPytest + "test_kiln.py::test_heats " + faulthandlerReport("test_heats"),
                "crashed; SIGSEGV in test_kiln.py::test_heats");
        addCase("after GoogleTest's summary", kRunning + kPassing + shellReport("41", "Segmentation fault"),
                "crashed; SIGSEGV");
        addCase("after pytest's summary",
                kPytest + "=== 1 passed in 0.01s ===\n" + shellReport("41", "Segmentation fault"), "crashed; SIGSEGV");

        addCase("exit 134", kRunning + "##[error]Process completed with exit code 134.\n",
                "crashed; SIGABRT in Kiln.Heats");
        addCase("exit 139", "ERROR: script returned exit code 139\n", "crashed; SIGSEGV");
        addCase("exit 2", "ERROR: script returned exit code 2\n", "failed");
        addCase("a bare Killed", kRunning + "Killed\n", "crashed; SIGKILL in Kiln.Heats");
        addCase("std::terminate alone", kRunning + kTerminate, "crashed; SIGABRT in Kiln.Heats");

        addCase("quoted in source", "    puts(\"Fatal Python error: Segmentation fault\");\n", "unknown");
        addCase("quoted in a sentence", "waiting for 'Segmentation fault (core dumped)' to appear\n", "unknown");
        addCase("printed by a test that passes", kRunning + "Segmentation fault\n" + kPassing, "passed");
        addCase("in a test's name", googleTestLog({"Signals.SIGSEGV", "Signals.Aborted"}), "passed");

        addCase("no verdict", kRunning, "incomplete");
        addCase("a pass does not hide an earlier failure", googleTestLog({"a.B:fail"}) + googleTestLog({"a.C"}),
                "failed; failure in a.B");
        addCase("nothing", "", "unknown");
    }
    void concludes() {
        QFETCH(const QByteArray, log);
        QTEST(outline(parseLog(log.toStdString())), "expected");
    }

    void aDeathKeepsWhatEachLayerSaid() {
        const Run run = parseLog(kRunning + kTerminate + shellReport("41", "Aborted"));
        QCOMPARE(run.incidents.size(), 1U);
        QCOMPARE(run.incidents[0].line, 5U);
        VERIFY_CONTAINS(qs(run.incidents[0].cause), "too hot");
        QCOMPARE(qs(run.incidents[0].command), "./kiln_test");
        QVERIFY(!run.incidents[0].testInferred);
    }

    void blameFromFramesIsMarkedAsInferred() {
        const Run run = parseLog("=== test session starts ===\ncollected 2 items\n\ntest_kiln.py ." +
                                 faulthandlerReport("test_heats"));
        QCOMPARE(outline(run), "crashed; SIGSEGV in test_kiln.py::test_heats");
        QVERIFY(run.incidents[0].testInferred);
    }
};

FLAKESCOPE_TEST(AssemblerTest)
#include "AssemblerTest.moc"
