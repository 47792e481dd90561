#include "tests/assemble/Snippets.h"

using namespace flakescope;
using namespace flakescope::test;

class BlameTest : public QObject {
    Q_OBJECT

private slots:
    void blames_data() {
        addCaseColumns();
        const auto on = [](const QString& test, Blame why) { return test + ": " + qs(reasonFor(why)); };
        const std::string segfault = shellReport("41", "Segmentation fault");
        const std::string workers =
            "=== test session starts ===\n2 workers [2 items]\ntest_kiln.py::test_a[1]\ntest_kiln.py::test_b[2]\n";
        const auto workerDown = [](const std::string& worker, const std::string& test) {
            return '[' + worker + "] node down: Not properly terminated\n[" + worker +
                   "] [ 50%] FAILED test_kiln.py::" + test + '\n';
        };
        addCase("the running test", kRunning + segfault, on("Kiln.Heats", Blame::Running));
        addCase("not the one that failed before", googleTestLog({"a.B:fail", "a.C:crash"}), on("a.C", Blame::Running));
        addCase("glued to a test's id", kPytest + "test_kiln.py::test_heats " + faulthandlerReport("test_heats"),
                on("test_kiln.py::test_heats", Blame::Running));
        addCase("after a summary", kRunning + kPassing + segfault, on("", Blame::None));
        addCase("after a summary, whatever the frames say",
                kPytest + "=== 1 passed in 0.01s ===\n" + faulthandlerReport("test_heats"), on("", Blame::None));
        addCase("glued to a status",
                "=== test session starts ===\ntest_kiln.py::test_lights PASSED" + faulthandlerReport("close"),
                on("test_kiln.py::test_lights", Blame::Teardown));
        addCase("before its test's name", kPytest + kTerminate + "test_kiln.py::test_heats\n",
                on("test_kiln.py::test_heats", Blame::NamedLate));
        addCase("among dots",
                "=== test session starts ===\ncollected 2 items\n\ntest_kiln.py ." + faulthandlerReport("test_heats"),
                on("test_kiln.py::test_heats", Blame::Stack));
        addCase(
            "in captured output",
            kPytest +
                "test_kiln.py::test_heats FAILED [100%]\n=== FAILURES ===\n___ test_heats ___\n--- Captured stderr call ---\n" +
                handlerReport("41") + "=== 1 failed, 1 passed in 0.01s ===\n",
            on("test_kiln.py::test_heats", Blame::CapturedOutput));
        addCase("workers' unfinished tests have the full names",
                workers + faulthandlerReport("test_b") + faulthandlerReport("test_a"),
                on("test_kiln.py::test_b[2]", Blame::Stack) + ", " + on("test_kiln.py::test_a[1]", Blame::Stack));
        addCase("workers' dumps in another order than their names",
                workers + faulthandlerReport("test_a") + faulthandlerReport("test_b") + workerDown("gw0", "test_a[1]") +
                    workerDown("gw1", "test_b[2]"),
                on("test_kiln.py::test_a[1]", Blame::Named) + ", " + on("test_kiln.py::test_b[2]", Blame::Named));
        addCase("an inner test", kCTestStart + ctestStatus("***Exception: SegFault") + kRunning,
                on("Kiln.Heats", Blame::Running));
        addCase("an outer test without one", kCTestStart + ctestStatus("***Exception: SegFault"),
                on("kiln", Blame::Running));
    }
    void blames() {
        Case given;
        QStringList found;
        for (const MergedReport& crash : conclude(given.events, given.names).merged.reports.deaths) {
            found << qs(crash.incident.test) + ": " + qs(reasonFor(crash.blame));
            QCOMPARE(crash.incident.testInferred, crash.blame == Blame::Stack);
        }
        QTEST(found.join(", "), "expected");
    }

    void eachOfManyCrashesFindsItsOwnAttempt() {
        constexpr size_t kCrashes = 1500;
        std::string log = "=== test session starts ===\n2 workers [1500 items]\n";
        for (size_t i = 0; i < kCrashes; ++i)
            log +=
                "test_kiln.py::test_" + std::to_string(i) + "[a]\n" + faulthandlerReport("test_" + std::to_string(i));
        const Run run = parseLog(log);
        QCOMPARE(run.incidents.size(), kCrashes);
        for (size_t i = 0; i < kCrashes; ++i)
            QCOMPARE(qs(run.incidents[i].test), QString("test_kiln.py::test_%1[a]").arg(i));
    }
};

FLAKESCOPE_TEST(BlameTest)
#include "BlameTest.moc"
