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
        VERIFY_CONTAINS(qs(plainText(verdictText(sharded))), "Not seen in 20 runs of the tests that it struck");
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
