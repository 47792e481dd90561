#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QJsonArray>
#include <QProcess>

using namespace flakescope;
using namespace flakescope::test;

// The bodies come after the class, as moc cannot read their scripts.
class AmplifyCommandTest : public QObject {
    Q_OBJECT

private slots:
    void poisonShowsAUseAfterFreeAndItGoesOnFromItsFolder();
    void aBugThatNeverShowsByItselfMustBeAskedFor();
    void aGroupThatNeverShowsMayNeedStacks();
    void aRefusedConditionIsSkipped();
    void wrappersEndAsTheCommandEnds_data();
    void wrappersEndAsTheCommandEnds();
    void aBugHasOneGroupUnderAllConditions_data();
    void aBugHasOneGroupUnderAllConditions();
    void conditionsTakeEffect();
    void loadAndStallsLeaveNothingRunning();
    void shufflingReachesTheRunner();
    void itGoesOnFromATidiedFolder();
    void badInputIsRefused();
};

namespace {

/// Runs a line in the folder, where `cli` is flakescope-cli and `under CONDITIONS COMMAND...` prints one trial's log.
CliResult shellIn(const LogFolder& folder, const QString& line) {
    QProcess process;
    process.setWorkingDirectory(qs(folder.path()));
    process.start("sh", {"-c", R"sh(ulimit -c 0; cli() { "$0" "$@"; }
        under() { c=$1; shift; rm -rf one; cli repeat -n 1 -o one --under "$c" -- "$@" >/dev/null && cat one/*.log; }
        )sh" + line,
                         qs(programPath("flakescope-cli"))});
    process.waitForFinished(-1);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

/// Builds ./a=b, which reads freed memory. That is reused, and so it crashes, in every `period`th run.
bool buildUseAfterFree(const LogFolder& folder, int period) {
    folder.write("a.c", R"c(#include <stdio.h>
        #include <stdlib.h>
        struct Node { char name[32]; const char* text; long size; };
        int main(void) {
            FILE* count = fopen("count", "a");
            fputc('.', count);
            struct Node* node = malloc(sizeof *node);
            node->text = "";
            free(node);
            if (ftell(count) % PERIOD == 0)
                ((struct Node*)malloc(sizeof *node))->text = NULL;
            fflush(count);
            return node->text[0];
        })c");
    return shellIn(folder, QString("cc -w -DPERIOD=%1 a.c -o a=b").arg(period)).status == 0;
}

QString linesStarting(const QString& log, const QString& start) {
    QStringList lines = log.split('\n');
    lines.removeIf([&](const QString& line) { return !line.startsWith(start); });
    return lines.join('\n');
}

} // namespace

void AmplifyCommandTest::poisonShowsAUseAfterFreeAndItGoesOnFromItsFolder() {
    const LogFolder folder;
    QVERIFY(buildUseAfterFree(folder, 23));
    const auto amplify = [&](const QString& options) {
        return shellIn(folder, "cli amplify -o out " + options + " -- ./a=b \"it's\"");
    };
    const QJsonObject early = amplify("--format json --max-runs 20").json();
    QCOMPARE(early["verdict"], "inconclusive");
    QCOMPARE(early["runs"], 20);
    QVERIFY(early["best"].isNull());

    const CliResult result = amplify("--format json --json-progress");
    const QJsonObject json = result.json();
    QCOMPARE(json["verdict"], "found");
    VERIFY_CONTAINS(result.err, R"({"label":"poison","value":1.0,)");
    QCOMPARE(shellIn(folder, "wc -c <count").out.toInt(), json["runs"].toInt());
    const QJsonObject best = json["best"].toObject();
    QCOMPARE(best["conditions"].toArray(), QJsonArray{"poison"});
    QCOMPARE(best["rate"]["hits"], best["rate"]["of"]);
    QCOMPARE(amplify("--format json").json(), json);
    VERIFY_CONTAINS(amplify({}).out, "freed or uninitialised");

    QCOMPARE(shellIn(folder, "rm count; ./a=b; echo $?; " + best["command"].toString() + "; kill -l $?").out,
             "0\nSEGV\n");
    VERIFY_CONTAINS(shellIn(folder, best["repeat"].toString().replace("flakescope-cli", "cli")).out, "10 of 10");
    VERIFY_CONTAINS(qs(readFile(folder.path("amplified/trial-0001.log"))), "facet under=poison\n");
}

void AmplifyCommandTest::aBugThatNeverShowsByItselfMustBeAskedFor() {
    const LogFolder folder;
    QVERIFY(buildUseAfterFree(folder, 100'000));
    const QJsonObject json = shellIn(folder, "cli amplify -o out -j 2 --format json --max-runs 70 -- ./a=b").json();
    QCOMPARE(json["verdict"], "inconclusive");
    QVERIFY(json["group"].isNull());
    QCOMPARE(json["other_groups"][0]["conditions"][0], "poison");

    const QString group = json["other_groups"][0]["group"].toString();
    const QJsonObject asked =
        shellIn(folder, "cli amplify -o out -j 2 --format json --group " + group + " -- ./a=b").json();
    QCOMPARE(asked["group"], group);
    QCOMPARE(asked["best"]["conditions"][0], "poison");
}

void AmplifyCommandTest::aGroupThatNeverShowsMayNeedStacks() {
    const LogFolder folder;
    const QString amplify = "cli amplify --max-runs 2 --group 0123456789ab ";
    VERIFY_CONTAINS(shellIn(folder, amplify + "-o plain -- true").out, "give --stacks here too");
    const QString traced = shellIn(folder, amplify + "-o traced --stacks -- true").out;
    VERIFY_CONTAINS(traced, "did not show");
    QVERIFY(!traced.contains("--stacks"));
}

void AmplifyCommandTest::aRefusedConditionIsSkipped() {
    const LogFolder folder;
    folder.write("bin/setarch", "#!/bin/sh\necho 'setarch: not permitted' >&2; exit 1\n");
    const QString refusing = "chmod +x bin/setarch; PATH=$PWD/bin:$PATH; ";
    const QJsonObject json = shellIn(folder, refusing + "cli amplify -o out --format json -- false").json();
    QCOMPARE(json["verdict"], "no_difference");
    QCOMPARE(json["skipped"][0]["name"], "no-aslr");
    VERIFY_CONTAINS(json["skipped"][0]["reason"].toString(), "setarch: not permitted");
    QCOMPARE(json["skipped"][1]["name"], "shuffle");
    QCOMPARE(shellIn(folder, "grep -l no-aslr out/*.log").status, 1);

    const CliResult repeated = shellIn(folder, refusing + "under no-aslr true");
    QCOMPARE(repeated.status, 2);
    VERIFY_CONTAINS(repeated.err, "refuses the condition no-aslr: setarch: not permitted");
}

void AmplifyCommandTest::wrappersEndAsTheCommandEnds_data() {
    QTest::addColumn<QString>("conditions");
    for (const char* conditions : {"stalls", "load", "poison,one-cpu,load,stalls,hash-seed=3,shuffle"})
        QTest::newRow(conditions) << conditions;
}

void AmplifyCommandTest::wrappersEndAsTheCommandEnds() {
    QFETCH(QString, conditions);
    const LogFolder folder;
    const auto logOf = [&](const QString& line) {
        return shellIn(folder, "under " + conditions + " sh -c " + line).out;
    };
    const QString exited = logOf(R"('echo "<$1>"; exit 139' sh 'a  $b')");
    VERIFY_CONTAINS(exited, "\n<a  $b>\n# flakescope repeat: ended");
    VERIFY_CONTAINS(exited, ": exit status 139\n");
    VERIFY_CONTAINS(logOf("'kill -SEGV $$'"), ": killed by SIGSEGV\n");
}

void AmplifyCommandTest::aBugHasOneGroupUnderAllConditions_data() {
    QTest::addColumn<QString>("options");
    QTest::newRow("without stacks") << "";
    QTest::newRow("with stacks") << "--stacks";
}

void AmplifyCommandTest::aBugHasOneGroupUnderAllConditions() {
    QFETCH(QString, options);
    const LogFolder folder;
    QVERIFY(buildUseAfterFree(folder, 1));
    const QString line = "for c in none poison one-cpu,load stalls; do cli repeat -n 1 -o out --under $c " + options +
                         " -- ./a=b; done >/dev/null; cli report out --format json";
    const QJsonObject report = shellIn(folder, line).json();
    QCOMPARE(report["groups"].toArray().size(), 1);
    QCOMPARE(report["runs"].toArray().size(), 4);
    for (const auto& run : report["runs"].toArray())
        QCOMPARE(run.toObject().value("crashes").toArray().size(), 1);
}

void AmplifyCommandTest::conditionsTakeEffect() {
    const LogFolder folder;
    VERIFY_CONTAINS(shellIn(folder, "unset OMP_NUM_THREADS; under one-cpu nproc").out, "\n1\n");
    VERIFY_CONTAINS(shellIn(folder, "under hash-seed=7 printenv PYTHONHASHSEED").out, "\n7\n");
    VERIFY_CONTAINS(shellIn(folder, "export GLIBC_TUNABLES=glibc.malloc.arena_max=1; under poison env").out,
                    "\nGLIBC_TUNABLES=glibc.malloc.arena_max=1:glibc.malloc.tcache_count=0");
    // A grandchild, which ends only once it has been stopped and continued.
    folder.write("wait.sh", "trap 'echo continued; exit' CONT; while :; do sleep 0.01; done");
    VERIFY_CONTAINS(shellIn(folder, "under stalls sh -c 'sh wait.sh; true'").out, "\ncontinued\n");
}

void AmplifyCommandTest::loadAndStallsLeaveNothingRunning() {
    const LogFolder folder;
    // Without flakescope, which would clean up, and with a command that gives the wrappers no warning.
    folder.write("die.sh", R"sh(grep -l "MARK=$PWD" /proc/[0-9]*/environ 2>/dev/null | wc -l; kill -KILL $$)sh");
    const QString command = shellIn(folder, "under one-cpu,load,stalls sh die.sh | sed -n 's/^[^:]*: run as //p'").out;
    QVERIFY(shellIn(folder, "MARK=$PWD " + command).out.toInt() >= 6);
    QTRY_COMPARE_WITH_TIMEOUT(shellIn(folder, R"(grep -l "MARK=$PWD" /proc/[0-9]*/environ)").out, QString(), 60'000);
}

void AmplifyCommandTest::shufflingReachesTheRunner() {
    const LogFolder folder;
    folder.write("bin/go", "#!/bin/sh\necho \"ran $*\"\n");
    const auto ran = [&](const QString& line) {
        return linesStarting(shellIn(folder, "chmod +x bin/go; ln -sf go bin/ctest; PATH=$PWD/bin:$PATH; " + line).out,
                             "ran ");
    };
    QCOMPARE(ran("under shuffle=5 go test -shuffle=on ./... -args x"), "ran test -shuffle=5 ./... -args x");
    QCOMPARE(ran("under shuffle timeout 600 ctest -j2"), "ran --schedule-random -j2");
    QCOMPARE(ran("under shuffle=5 sh -c 'echo ran $GTEST_SHUFFLE $GTEST_RANDOM_SEED'"), "ran 1 5");

    if (shellIn(folder, "command -v pytest-3").status != 0)
        QSKIP("pytest-3 is not installed");
    folder.write("test_a.py",
                 "import pytest\n@pytest.mark.parametrize('n', range(9))\ndef test(n): print('\\nran', n)\n");
    const QString order = ran("under shuffle=5 pytest-3 -s");
    QStringList sorted = order.split('\n');
    sorted.sort();
    QCOMPARE(sorted.size(), 9);
    QVERIFY(order != sorted.join('\n'));
    QCOMPARE(ran("under shuffle=5 pytest-3 -s"), order);
}

void AmplifyCommandTest::itGoesOnFromATidiedFolder() {
    const LogFolder folder;
    folder.write("out/trial-notes.txt", "mine");
    const QString amplify = "cli amplify -o out --max-runs 4 --format json -- sh -c 'echo >>count'";
    QCOMPARE(shellIn(folder, amplify).status, 0);
    QCOMPARE(shellIn(folder, "gzip out/*.log; " + amplify).json()["runs"].toInt(), 4);
    QCOMPARE(readFile(folder.path("count")).size(), 4U);

    const std::string nested = std::string(100'000, '[') + std::string(100'000, ']');
    folder.write("out/.flakescope/experiment.json", R"({"experiment": )" + nested + R"(, "version": 1})");
    VERIFY_CONTAINS(shellIn(folder, amplify).err, "experiment.json is damaged");
    VERIFY_CONTAINS(
        shellIn(folder, "rm out/.flakescope/experiment.json; mkdir out/.flakescope/experiment.json; " + amplify).err,
        "experiment.json is damaged");
}

void AmplifyCommandTest::badInputIsRefused() {
    const LogFolder folder;
    for (const auto& [line, complaint] :
         {std::pair("under heat true", "'heat' is no condition; there are poison, "),
          {"under load=3 true", "takes no seed"},
          {"under shuffle=x true", "must be a number from 1 to"},
          {"under poison ./missing", "./missing cannot be started"},
          {"cli amplify -o out -- ./missing", "./missing"},
          {"cli amplify -o out --group SIGSEGV -- true", "--group SIGSEGV: an id is twelve"},
          {"mkdir a; touch a/.flakescope; cli amplify -o a -- true", "a/.flakescope cannot be made"}}) {
        const CliResult result = shellIn(folder, line);
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, complaint);
    }
}

FLAKESCOPE_TEST(AmplifyCommandTest)
#include "AmplifyCommandTest.moc"
