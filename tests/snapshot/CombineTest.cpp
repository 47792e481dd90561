// What the artifacts of a run say together.

#include "tests/support/Compare.h"
#include "tests/support/Digest.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

namespace {

QString ratesIn(const Snapshot& snapshot) {
    QStringList rates;
    for (const TestTally& test : snapshot.tests())
        rates << qs(test.name + ' ' + countText(test.rate));
    return rates.join(", ");
}

} // namespace

class CombineTest : public QObject {
    Q_OBJECT

private slots:
    void theReportsOfABuildAddUp() {
        const LogFolder folder;
        for (const std::string run : {"1", "2"}) {
            folder.write(run + "/TEST-A.xml", xmlReport("A", {"t"}, "timestamp='2031-05-06T07:08:09'"));
            folder.write(run + "/TEST-B.xml",
                         xmlReport("B", {"t", run == "1" ? "u:fail" : "u"}, "timestamp='2031-05-06T07:08:01'"));
        }
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(qs(countText(snapshot.summary().troubleRate)), "1 of 2");
        QCOMPARE(ratesIn(snapshot), "B.u 1 of 2, A.t 0 of 2, B.t 0 of 2");
        const AnalysedRun& run = runAt(snapshot, "1/TEST-A.xml");
        QCOMPARE(outline(run), "failed; failure in B.u");
        QCOMPARE(run.counts, Counts({.passed = 2, .failed = 1}));
        QCOMPARE(qs(run.placeOf(run.outcomeAt)), "1/TEST-B.xml:3");
        QCOMPARE(qs(run.placeOf(run.incidents[0].location())), "1/TEST-B.xml:3");
        QCOMPARE(qs(isoText(run.started->clock)), "2031-05-06T07:08:01");
        QCOMPARE(run.facets, Facets({{"number", "1"}}));
        QCOMPARE(Snapshot(snapshot.sharedCollection(), {.text = "2/TEST-B"}).runs(), std::vector({RunId(1)}));
    }

    void aReportAddsNothingThatTheLogHas() {
        const LogFolder folder;
        const std::string log = googleTestLog({"a.B", "a.C:fail"});
        folder.write("a.log", log);
        folder.write("a.xml", xmlReport("a", {"B", "C:fail"}));
        QCOMPARE(digest(runAt(folder.snapshot(), "a.log")), digest(parseLog(log)));
    }

    void aReportAddsPassesMessagesAndFacets() {
        const LogFolder folder;
        for (const std::string run : {"1", "2", "3"}) {
            const std::vector<std::string> tests{"x", run == "2" ? "y:fail" : "y"};
            folder.write(run + ".log", pytestDotsLog(tests));
            folder.write(run + ".xml", xmlReport("t.a", tests, "hostname='builder-3'"));
        }
        const Snapshot snapshot = folder.snapshot();
        // The test that a log names keeps that name in the runs where it passed.
        QCOMPARE(ratesIn(snapshot), "t/a.py::y 1 of 3, t.a.x 0 of 3");
        const AnalysedRun& run = runAt(snapshot, "2.log");
        QCOMPARE(outline(run), "failed; failure in t/a.py::y");
        QCOMPARE(run.counts, Counts({.passed = 1, .failed = 1}));
        QCOMPARE(qs(run.incidents[0].message), "the kiln is cold");
        QCOMPARE(qs(run.placeOf(run.incidents[0].location())), "2.xml:3");
        QCOMPARE(qs(run.facet("host")), "builder-3");

        folder.write("4.log", pytestDotsLog({"x", "y"}));
        VERIFY_CONTAINS(ratesIn(folder.snapshot()), "t/a.py::y 1 of about 4");
    }

    void aConsoleMayLeaveOutThePackage() {
        const LogFolder folder;
        folder.write(
            "c.log",
            "> Task :test FAILED\nKilnTest > Inner > fires() FAILED\n    java.lang.AssertionError at KilnTest.java:7\n"
            "2 tests completed, 1 failed\nBUILD FAILED in 1s\n");
        folder.write("build/test-results/test/TEST-p.KilnTest$Inner.xml",
                     xmlReport("p.KilnTest$Inner", {"fires():fail", "cools()"}));
        QCOMPARE(ratesIn(folder.snapshot()), "KilnTest.Inner.fires 1 of 1, p.KilnTest$Inner.cools 0 of 1");
    }

    void aFailureUnderAnotherNameIsNotCountedTwice() {
        const LogFolder folder;
        folder.write("a.log", googleTestLog({"a.B:fail"}));
        folder.write("a.xml", xmlReport("outer", {"binary:fail"}));
        QCOMPARE(outline(runAt(folder.snapshot(), "a.log")), "failed; failure in a.B");
    }

    void aFailureThatOnlyTheReportNamesIsAdded() {
        const LogFolder folder;
        folder.write("a.log", "=== test session starts ===\nt/a.py .F [100%]\n=== 1 failed, 1 passed in 0.01s ===\n");
        folder.write("a.xml", xmlReport("t.a", {"x", "y:fail"}));
        QCOMPARE(outline(runAt(folder.snapshot(), "a.log")), "failed; failure in t.a.y");
    }

    void aCrashInCapturedOutputIsKept() {
        const LogFolder folder;
        folder.write("surefire-reports/TEST-p.A.xml", xmlReport("p.A", {"t"}));
        folder.write("surefire-reports/p.B-output.txt", "firing\nSegmentation fault (core dumped)\n");
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "surefire-reports/TEST-p.A.xml");
        QCOMPARE(outline(run), "crashed; SIGSEGV");
        QCOMPARE(qs(run.placeOf(run.outcomeAt)), "surefire-reports/p.B-output.txt:2");
    }
};

FLAKESCOPE_TEST(CombineTest)
#include "CombineTest.moc"
