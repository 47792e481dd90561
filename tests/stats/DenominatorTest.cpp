// Which runs and attempts count.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

namespace {

QString testLine(const Snapshot& snapshot, std::string_view name) {
    const auto test = std::ranges::find(snapshot.tests(), name, &TestTally::name);
    return test == snapshot.tests().end() ? "absent" : qs(countText(test->rate)) + ", " + qs(wordFor(test->health()));
}

} // namespace

class DenominatorTest : public QObject {
    Q_OBJECT

private slots:
    void theExample() {
        const Snapshot& snapshot = exampleSnapshot();
        QCOMPARE(snapshot.summary().runs, 201U);
        QCOMPARE(snapshot.summary().count(Outcome::Unknown), 1U);
        QCOMPARE(qs(rateText(snapshot.summary().crashRate)), "21 of 200 (10.5%, 7.0% to 15.5%)");
        QCOMPARE(snapshot.groupCount(IncidentKind::Crash), 2U);
        QCOMPARE(snapshot.groups()[0].rate.hits + snapshot.groups()[1].rate.hits, 21U);
        QVERIFY(snapshot.collection().problems.empty());
    }

    void aTestCountsOnlyWhereItRan() {
        const LogFolder folder;
        folder.write("1.log", googleTestLog({"a.Broken:fail", "a.Dies", "a.Late", "a.Off:skip"}));
        folder.write("2.log", googleTestLog({"a.Broken:fail", "a.Dies:crash", "a.Late", "a.Off:skip"}));
        folder.write("3.log", googleTestLog({"a.Broken:fail", "a.Dies:skip", "a.Late", "a.Off:skip"}));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(testLine(snapshot, "a.Broken"), "3 of 3, broken");
        QCOMPARE(testLine(snapshot, "a.Dies"), "1 of 2, flaky");
        QCOMPARE(testLine(snapshot, "a.Late"), "0 of 2, " + qs(wordFor(Health::Steady)));
        QCOMPARE(testLine(snapshot, "a.Off"), "0 of 0, " + qs(wordFor(Health::NeverRan)));
        QCOMPARE(qs(countText(snapshot.summary().crashRate)), "1 of 3");
        // A group that strikes one test only is counted over the runs that reached it.
        QCOMPARE(qs(countText(snapshot.groups().at(0).rate)), "1 of 2");
    }

    void everyAttemptCounts() {
        const LogFolder folder;
        folder.write("1.log", "=== test session starts ===\n"
                              "a.py::test_b RERUN [100%]\na.py::test_b RERUN [100%]\na.py::test_b PASSED [100%]\n"
                              "=== 1 passed, 2 rerun in 0.01s ===\n");
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(testLine(snapshot, "a.py::test_b"), "2 of 3, flaky");
        QCOMPARE(runAt(snapshot, "1.log").outcome, Outcome::Passed);
    }

    void dotsMakeTheDenominatorAnEstimate() {
        const LogFolder folder;
        folder.write("1.log", "=== test session starts ===\na.py .. [100%]\n=== 2 passed in 0.01s ===\n");
        folder.write("2.log", "=== test session starts ===\na.py .F [100%]\n=== short test summary info ===\n"
                              "FAILED a.py::test_b - assert 1 == 2\n=== 1 failed, 1 passed in 0.01s ===\n");
        QCOMPARE(testLine(folder.snapshot(), "a.py::test_b"), "1 of about 2, flaky");
    }

    void silentLogsCountOnlyInASeries() {
        const LogFolder folder;
        folder.write("build.log", "compiling kiln.c\n");
        for (int trial = 1; trial <= 10; ++trial)
            folder.write("trial" + std::to_string(trial) + ".log",
                         trial == 4 ? "Segmentation fault (core dumped)\n" : "firing\n");
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(qs(countText(snapshot.summary().crashRate)), "1 of 10");
        QVERIFY(!runAt(snapshot, "build.log").isCounted());
    }
};

FLAKESCOPE_TEST(DenominatorTest)
#include "DenominatorTest.moc"
