#include "report/ComparisonReport.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

#include <cmath>

using namespace flakescope;
using namespace flakescope::test;

class ComparisonTest : public QObject {
    Q_OBJECT

    using Logs = std::vector<std::pair<int, std::string>>;

    static SharedSnapshot snapshotWith(const Logs& logs) {
        const LogFolder folder;
        int number = 0;
        for (const auto& [count, text] : logs) {
            for (int i = 0; i < count; ++i)
                folder.write("run" + std::to_string(++number) + ".log", text);
        }
        return std::make_shared<const Snapshot>(folder.snapshot());
    }

    static Comparison compared(const Logs& before, const Logs& after) {
        return compareSnapshots(snapshotWith(before), snapshotWith(after));
    }

    static std::string pytestStart(const std::string& file) {
        return "===== test session starts =====\ncollected 1 item\n\n" + file + "::test_read ";
    }

    static std::string pytestPass(const std::string& file) {
        return pytestStart(file) + "PASSED [100%]\n\n===== 1 passed in 0.10s =====\n";
    }

    static std::string pytestCrash(const std::string& file, const std::string& module, const std::string& line) {
        return pytestStart(file) + "Fatal Python error: Segmentation fault\n\n" +
               "Current thread 0x00007f0000000000 (most recent call first):\n  File \"" + module + "\", line " + line +
               " in read_cell\n  File \"/ci/" + file + "\", line " + line + " in test_read\n";
    }

    static std::string trial(const std::string& ending, const std::string& command = "./codec",
                             const std::string& output = {}) {
        return "# flakescope repeat: format 1\n# flakescope repeat: command " + command + '\n' + output +
               "# flakescope repeat: ended after 0.100 s: " + ending + '\n';
    }

    static QString wordsOf(const RateChange& change) { return qs(plainText(verdictText(change))); }
    static QString verdictOf(const RateChange& change) { return qs(nameOf(change.judgement.verdict)); }

private slots:
    // The values of p are scipy.stats.fisher_exact's.
    void judgesAsSciPyDoes() {
        struct Case {
            Rate before;
            Rate after;
            const char* verdict;
            double p;
        };
        for (const Case& one : {Case{{16, 196}, {0, 97}, "gone", 0.0013005016673854574},
                                Case{{21, 200}, {0, 29}, "too_few_runs", 0.050507042543224},
                                Case{{21, 200}, {0, 30}, "gone", 0.045895529963190504},
                                Case{{40, 200}, {5, 100}, "rarer", 0.00025042720065805436},
                                Case{{5, 100}, {40, 200}, "more_frequent", 0.00025042720065805436},
                                Case{{10, 200}, {4, 100}, "still_there", 0.47366514482954664},
                                Case{{0, 200}, {3, 100}, "new", 0.036295481582904986}}) {
            const Judgement judgement = judgeChange(one.before, one.after);
            QCOMPARE(qs(nameOf(judgement.verdict)), one.verdict);
            QVERIFY(std::abs(judgement.p / one.p - 1) < 1e-8);
        }
    }

    void saysHowManyCleanRunsItTakes() {
        QCOMPARE(judgeChange({21, 200}, {}).cleanRunsNeeded.value_or(0), 30U);
        QCOMPARE(judgeChange({3, 200}, {}).cleanRunsNeeded.value_or(0), 342U);
        QCOMPARE(judgeChange({2, 28}, {}).cleanRunsNeeded.value_or(0), 96U);
        QVERIFY(!judgeChange({0, 28}, {1, 5}).cleanRunsNeeded);
    }

    void boundsTheRateOfWhatIsGone() {
        const RateChange change{.judgement = judgeChange({21, 200}, {0, 1000}), .cleanRuns = 1000};
        VERIFY_CONTAINS(qs(plainText(verdictText(change))), "below 0.3%");
    }

    void followsMovedLinesAndRenamedFiles() {
        const Logs before{{5, pytestCrash("tests/test_a.py", "/ci/old/cells.py", "10")},
                          {5, pytestPass("tests/test_a.py")}};
        for (const auto& [file, module] : {std::pair("src/tests/test_a.py", "/home/new/cells.py"),
                                           std::pair("tests/test_b.py", "/ci/old/table.py")}) {
            const Comparison result = compared(before, {{4, pytestCrash(file, module, "77")}, {6, pytestPass(file)}});
            QCOMPARE(result.groups.size(), size_t{1});
            QCOMPARE(verdictOf(result.groups[0]), "still_there");
            QCOMPARE(qs(countText(result.groups[0].sides[kAfter].rate)), "4 of 10");
            QCOMPARE(verdictOf(compared(before, {{30, pytestPass(file)}}).groups.at(0)), "gone");
        }
    }

    void countsBothSidesOverTheRunsThatReachedTheTest() {
        const std::pair without(7, googleTestLog({"a.Other"}));
        const Comparison result =
            compared({{5, googleTestLog({"a.Dies:crash"})}, {5, googleTestLog({"a.Dies"})}, without},
                     {without, {20, googleTestLog({"a.Dies"})}});
        QCOMPARE(qs(countText(result.groups.at(0).sides[kBefore].rate)), "5 of 10");
        QCOMPARE(qs(countText(result.groups[0].sides[kAfter].rate)), "0 of 20");
        QCOMPARE(result.runsBehind(result.groups[0], kAfter).size(), size_t{20});
    }

    void aVictimThatNoLongerRunsIsNotGone() {
        const Logs oneVictim{{10, googleTestLog({"a.Other", "a.Dies:crash"})}};
        const Logs twoVictims{{5, googleTestLog({"a.Dies/0:crash"})}, {5, googleTestLog({"a.Dies/1:crash"})}};
        for (const Logs& before : {oneVictim, twoVictims}) {
            const Comparison result = compared(before, {{50, googleTestLog({"a.Other", "a.Dies:skip"})}});
            QCOMPARE(verdictOf(result.groups.at(0)), "too_few_runs");
            QCOMPARE(verdictOf(result.crashes), "too_few_runs");
            VERIFY_CONTAINS(qs(plainText(verdictText(result.groups[0]))), "no longer ran");
        }
    }

    void aRunThatReachesSeveralVictimsIsOneCleanRun() {
        const Logs before{{5, googleTestLog({"a.Dies/0:crash"})},
                          {5, googleTestLog({"a.Dies/0", "a.Dies/1:crash"})},
                          {40, googleTestLog({"a.Dies/0", "a.Dies/1"})}};
        const std::pair without(40, googleTestLog({"a.Other"}));
        const RateChange together =
            compared(before, {{10, googleTestLog({"a.Dies/0", "a.Dies/1"})}, without}).groups.at(0);
        QCOMPARE(together.cleanRuns, 10U);
        QCOMPARE(verdictOf(together), "too_few_runs");

        const RateChange sharded =
            compared(before, {{10, googleTestLog({"a.Dies/0"})}, {10, googleTestLog({"a.Dies/1"})}, without})
                .groups.at(0);
        QCOMPARE(verdictOf(sharded), "gone");
        VERIFY_CONTAINS(qs(plainText(verdictText(sharded))), "Not seen in 20 runs that got as far");
    }

    void runsThatDidNotGetAsFarSayNothing_data() {
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        QTest::addColumn<QString>("later");
        QTest::addColumn<QString>("why");
        const auto row = [](const char* name, const std::array<std::string, 2>& before, const std::string& later,
                            const char* why) {
            QTest::newRow(name) << qs(before[0]) << qs(before[1]) << qs(later) << why;
        };
        const std::array plain{trial("exit status 0"), trial("killed by SIGSEGV")};
        row("not started", plain, trial("exit status 127"), "30 failed with no test run");
        row("timed out", plain, trial("timed out"), "30 timed out");
        row("silent", plain, "./codec: cannot be loaded\n", "30 showed no result");

        const std::string begun = "[==========] Running 1 test from 1 test suite.\n[ RUN      ] a.Dies\n";
        const std::array inTest{googleTestLog({"a.Dies"}), googleTestLog({"a.Dies:crash"})};
        row("the test timed out", inTest, trial("timed out", "./tests", begun), "30 timed out");
        row("the log ends in the test", inTest, begun, "30 did not finish");
        row("the tests were not started", inTest, trial("exit status 127"), "30 failed with no test run");

        const std::array atExit{inTest[0], inTest[0] + "Segmentation fault (core dumped)\n"};
        row("no tests to end", atExit, trial("exit status 0"), "30 showed no result");

        const std::array inPytest{pytestPass("t.py"), pytestCrash("t.py", "/ci/cells.py", "10")};
        row("set-up failed", inPytest, pytestStart("t.py") + "ERROR [100%]\n\n===== 1 error in 0.10s =====\n",
            "30 had an error in the test");
    }

    void runsThatDidNotGetAsFarSayNothing() {
        QFETCH(const QString, good);
        QFETCH(const QString, bad);
        QFETCH(const QString, later);
        QFETCH(const QString, why);
        const SharedSnapshot before = snapshotWith({{10, good.toStdString()}, {10, bad.toStdString()}});
        const Comparison result = compareSnapshots(before, snapshotWith({{30, later.toStdString()}}));
        for (const RateChange& change : {result.groups.at(0), result.crashes}) {
            QCOMPARE(verdictOf(change), "too_few_runs");
            VERIFY_CONTAINS(wordsOf(change), why);
        }
        const Comparison mixed =
            compareSnapshots(before, snapshotWith({{30, later.toStdString()}, {20, good.toStdString()}}));
        for (const RateChange& change : {mixed.groups.at(0), mixed.crashes}) {
            QCOMPARE(verdictOf(change), "gone");
            QCOMPARE(change.cleanRuns, 20U);
        }
    }

    void norDoTheyMakeABugRarer() {
        const std::string good = trial("exit status 0");
        const std::string bad = trial("killed by SIGSEGV");
        const Comparison result = compared({{10, good}, {10, bad}}, {{3, good}, {3, bad}, {40, trial("timed out")}});
        for (const RateChange& change : {result.groups.at(0), result.crashes}) {
            QCOMPARE(verdictOf(change), "still_there");
            VERIFY_CONTAINS(wordsOf(change), "From 10 of 20 to 3 of 6 runs that got as far");
        }
        QCOMPARE(verdictOf(compared({{10, good}, {10, bad}}, {{43, good}, {3, bad}}).crashes), "rarer");
    }

    void followsARenamedProgram() {
        const auto trials = [](const std::string& program, int crashes) {
            return Logs{{20 - crashes, trial("exit status 0", program)},
                        {crashes, trial("killed by SIGSEGV", program)}};
        };
        const Comparison same = compared(trials("./codec", 10), trials("./codec-patched", 9));
        QCOMPARE(same.groups.size(), size_t{1});
        QCOMPARE(verdictOf(same.groups[0]), "still_there");

        const RateChange mended = compared(trials("./codec", 10), trials("./codec-patched", 0)).groups.at(0);
        QCOMPARE(verdictOf(mended), "gone");
        VERIFY_CONTAINS(wordsOf(mended), "takes codec-patched to be the same program");

        Logs both = trials("./codec", 10);
        both.emplace_back(10, trial("exit status 0", "./mixer"));
        const Comparison dropped = compared(both, trials("./mixer", 0));
        QCOMPARE(verdictOf(dropped.crashes), "too_few_runs");
        VERIFY_CONTAINS(wordsOf(dropped.groups.at(0)), "20 ran another program");
    }

    void aRebuildDoesNotMakeABugGone() {
        const auto crashAt = [](const std::string& offset) {
            return "received signal 11\n./codec(+0x" + offset + ")[0x550000" + offset +
                   "]\n./codec(run+0x15)[0x5500002193]\n";
        };
        const std::pair good(10, trial("exit status 0"));
        const Comparison rebuilt = compared({good, {10, crashAt("111c")}}, {good, {10, crashAt("1130")}});
        QCOMPARE(rebuilt.groups.size(), size_t{1});
        QCOMPARE(verdictOf(rebuilt.groups[0]), "still_there");

        const Comparison oneOfTwo =
            compared({good, {12, crashAt("111c")}, {10, crashAt("1105")}}, {good, good, {10, crashAt("1105")}});
        QCOMPARE(verdictOf(oneOfTwo.groups.at(0)), "gone");
        QCOMPARE(verdictOf(oneOfTwo.groups.at(1)), "still_there");
    }

    void findsVersionsInBuildLogs() {
        const auto built = [](const std::string& version) {
            const LogFolder folder;
            folder.write("build.txt", "Successfully installed numpy-" + version + " six-1.16.0\n");
            folder.write("run1.log", googleTestLog({"a.Passes"}));
            return std::make_shared<const Snapshot>(folder.snapshot());
        };
        const Comparison result = compareSnapshots(built("1.26.4"), built("2.0.1"));
        QCOMPARE(result.environment.size(), size_t{1});
        QCOMPARE(qs(result.environment[0].values[kAfter].at(0)), "2.0.1");
    }
};

FLAKESCOPE_TEST(ComparisonTest)
#include "ComparisonTest.moc"
