// Facets from names, denominators, rates and groups.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

namespace {

QString testLine(const Snapshot& snapshot, std::string_view name) {
    const auto test = std::ranges::find(snapshot.tests(), name, &TestTally::name);
    return test == snapshot.tests().end() ? "absent" : qs(countText(test->rate)) + ", " + qs(wordFor(test->health()));
}

/// A native crash with these frames, innermost first. Addresses and places differ with `build`.
std::string crashIn(const QStringList& functions, int build = 1) {
    QString log = QString("[node1:4%1 :0:4%1] Caught signal 11 (Segmentation fault: address not mapped to object)\n"
                          "==== backtrace (tid: 4%1) ====\n")
                      .arg(build);
    for (qsizetype i = 0; i < functions.size(); ++i)
        log += QString(" %1 0x00000000004%2%1aa0 %3()  /ci/job%2/kiln.cc:%2%1\n")
                   .arg(QString::number(i), QString::number(build), functions[i]);
    return log.toStdString() + "=================================\n";
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void aTrialsNameGivesNumberVariantAndTime() {
        const LogFolder folder;
        for (const char* name : {"trial17_norm_log_2026-01-23+153614.txt", "trial17_ptds_log_2026-01-23+153701.txt",
                                 "trial18_norm_log_2026-01-23+153755.txt", "trial18_ptds_log_2026-01-23+150000.txt"})
            folder.write(name, googleTestLog({"a.B"}));
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "trial17_norm_log_2026-01-23+153614.txt");
        QCOMPARE(run.facets, Facets({{"number", "17"}, {"variant", "norm"}}));
        QCOMPARE(qs(isoText(run.started.value_or(Timestamp()).clock)), "2026-01-23T15:36:14");
        QCOMPARE(qs(snapshot.collection()[snapshot.runs()[0]].path), "trial18_ptds_log_2026-01-23+150000.txt");
    }

    void foldersGiveFacetsToo() {
        const LogFolder folder;
        for (const char* name : {"nightly-690/gpu-a", "nightly-690/gpu-b", "nightly-691/gpu-a", "nightly-691/gpu-b"})
            folder.write(std::string(name) + "/console.log", googleTestLog({"a.B"}));
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "nightly-690/gpu-a/console.log");
        QCOMPARE(run.facets, Facets({{"number", "690"}, {"variant", "gpu-a"}}));
        QVERIFY(!run.started);
    }

    void namesThatAllDifferAreNoVariant() {
        const LogFolder folder;
        for (const char* name : {"glaze.log", "probe.log", "cone.log"})
            folder.write(name, googleTestLog({"a.B"}));
        QVERIFY(folder.snapshot().collection().facets.empty());
    }

    void wilsonInterval_data() {
        QTest::addColumn<uint>("hits");
        QTest::addColumn<uint>("of");
        QTest::addColumn<double>("low");
        QTest::addColumn<double>("high");
        QTest::newRow("some") << 21U << 200U << 0.0697 << 0.1552;
        QTest::newRow("none") << 0U << 97U << 0.0 << 0.0381;
        QTest::newRow("all") << 10U << 10U << 0.7225 << 1.0;
    }
    void wilsonInterval() {
        QFETCH(const uint, hits);
        QFETCH(const uint, of);
        const Rate rate{hits, of};
        QTEST(std::round(rate.low() * 1e4) / 1e4, "low");
        QTEST(std::round(rate.high() * 1e4) / 1e4, "high");
    }

    void roundingNeverClaimsNoneOrAll() {
        QCOMPARE(qs(percentText(0)), "0%");
        QCOMPARE(qs(percentText(1)), "100%");
        QVERIFY(percentText(1e-6) != "0%" && percentText(1e-6) != "0.0%");
        QVERIFY(!percentText(1 - 1e-6).starts_with("100"));
    }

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
            folder.write("trial" + std::to_string(trial) + ".log", trial == 4 ? crashIn({"fire", "main"}) : "firing\n");
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(qs(countText(snapshot.summary().crashRate)), "1 of 10");
        QVERIFY(!runAt(snapshot, "build.log").isCounted());
    }

    void xmlBesideItsConsoleLogIsNotCountedTwice() {
        const LogFolder folder;
        const std::string xml = R"(<testsuite><testcase classname="a" name="B"/></testsuite>)";
        folder.write("job-1/console.log", googleTestLog({"a.B"}));
        folder.write("job-1/report.xml", xml);
        folder.write("job-2/report.xml", xml);
        const Snapshot snapshot = folder.snapshot();
        QVERIFY(!runAt(snapshot, "job-1/report.xml").isCounted());
        QVERIFY(runAt(snapshot, "job-2/report.xml").isCounted());
        QCOMPARE(snapshot.tests().at(0).rate.of, 2U);
    }

    void grouping_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<int>("groups");
        const auto add = [](const char* name, const QString& first, const QString& second, int groups) {
            QTest::newRow(name) << first << second << groups;
        };
        add("addresses, lines and paths", "probe fire main", "probe fire main", 1);
        add("the reporter's frames", "ucs_handle_error probe fire main", "probe fire main", 1);
        add("template arguments", "probe<int> fire main", "probe<float> fire main", 1);
        add("recursion depth", "walk walk fire main", "walk walk walk walk fire main", 1);
        add("different functions", "probe fire main", "vent fire main", 2);
        add("different callers of memcpy", "memcpy probe fire main", "memcpy vent fire main", 2);
    }
    void grouping() {
        QFETCH(const QString, first);
        QFETCH(const QString, second);
        const LogFolder folder;
        folder.write("1.log", crashIn(first.split(' '), 1));
        folder.write("2.log", crashIn(second.split(' '), 2));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(std::ssize(runAt(snapshot, "2.log").incidents.at(0).frames()), second.split(' ').size());
        QTEST(static_cast<int>(snapshot.groups().size()), "groups");
    }

    void withoutAStackTheTestsFamilyDecides() {
        const LogFolder folder;
        folder.write("1.log", googleTestLog({"gas/Kiln.Vents/0:crash"}));
        folder.write("2.log", googleTestLog({"wood/Kiln.Vents/2:crash"}));
        folder.write("3.log", googleTestLog({"gas/Kiln.Cools/0:crash"}));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.groups().size(), 2U);
        QCOMPARE(snapshot.groups()[0].runs, std::vector({RunId(0), RunId(1)}));
    }

    void aBugHasOneIdInAnyFolder() {
        const LogFolder folder;
        const Snapshot here = snapshotOf({folder.write("a.log", crashIn({"probe", "fire", "main"}, 1))});
        const Snapshot there = snapshotOf({folder.write("b.log", crashIn({"probe", "fire", "main"}, 2))});
        const Group& group = here.collection().grouping.groups.at(0);
        QCOMPARE(qs(group.title), "SIGSEGV in probe");
        QCOMPARE(qs(there.collection().grouping.groups.at(0).id), qs(group.id));
    }

    void aChainIsTitledByItsRootCause() {
        const Snapshot snapshot = snapshotOf({sourcePath("tests/samples/excerpts/cython-in-jvm-chain.log")});
        QCOMPARE(snapshot.groups().size(), 1U);
        VERIFY_CONTAINS(qs(snapshot.collection()[snapshot.groups()[0].group].title), "MemoryError");
    }
};

FLAKESCOPE_TEST(AnalysisTest)
#include "AnalysisTest.moc"
