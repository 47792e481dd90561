#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <QDir>
#include <QProcess>

#include <csignal>

using namespace flakescope;
using namespace flakescope::test;

class RepeatCommandTest : public QObject {
    Q_OBJECT

    static CliResult repeat(const LogFolder& folder, const std::string& count, const std::string& script) {
        return runCli({"repeat", "-n", count, "-j", "2", "-o", folder.path(), "--", "sh", "-c", script});
    }

private slots:
    void aSilentDeathIsACrash() {
        const LogFolder folder;
        const CliResult result = repeat(folder, "3", "ulimit -c 0; printf priming >/dev/stderr; kill -SEGV $$");
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.out, "3 of 3 runs crashed");
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "trial-0003.log");
        QCOMPARE(run.incidents.size(), 1U);
        QVERIFY(run.incidents[0].signal == Signal::Segv);
        QVERIFY(run.incidents[0].leadUp == (std::vector<QuotedLine>{{5, "priming"}}));
        QVERIFY(run.started && run.duration && !run.facet("host").empty());
    }

    void twoCallsNumberOnWithoutAClash() {
        const LogFolder folder;
        folder.write("trial-0007.log", "mine\n");
        const std::string call =
            shellQuoted(programPath("flakescope-cli")) + " repeat -n 20 -o " + shellQuoted(folder.path()) + " -- true";
        QCOMPARE(QProcess::execute("sh", {"-c", qs(call + " & " + call + "; wait")}), 0);
        QCOMPARE(qs(readFile(folder.path("trial-0007.log"))), "mine\n");
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.summary().count(Outcome::Passed), 40U);
        QCOMPARE(qs(snapshot.collection().runs.back().path), "trial-0047.log");
    }

    void argumentsArriveAsGivenAndAreQuoted() {
        const LogFolder folder;
        runCli({"repeat", "-n", "1", "-o", folder.path(), "--", "printf", "<%s>", "it's $HOME", "", "[a,b]", "-n",
                "x\ny"});
        VERIFY_CONTAINS(qs(readFile(folder.path("trial-0001.log"))), "<it's $HOME><><[a,b]><-n><x\ny>\n#");
        const std::string expected = "printf '<%s>' 'it'\\''s $HOME' '' '[a,b]' -n $'x\\012y'";
        QCOMPARE(qs(folder.snapshot().collection().runs.at(0).command), qs(expected));
    }

    void aTimeoutEndsEvenAStubbornChild() {
        const LogFolder folder;
        const std::string script = "trap '' TERM; sleep 900 & echo child $!; trap - TERM; wait";
        QCOMPARE(runCli({"repeat", "-n", "1", "--timeout", "2", "-o", folder.path(), "--", "sh", "-c", script}).status,
                 0);
        const std::string log = readFile(folder.path("trial-0001.log"));
        const auto child = static_cast<pid_t>(toCount(firstLine(after(log, "\nchild "))));
        QVERIFY(child > 0);
        QCOMPARE(::kill(child, 0), -1);
        QCOMPARE(folder.snapshot().summary().count(Outcome::TimedOut), 1U);
    }

    void anInterruptionKeepsWhatWasFinished() {
        const LogFolder folder;
        const std::string script = "test -e \"$0\" || exit 0; kill -INT $PPID; sleep 900";
        runCli({"repeat", "-n", "5", "-o", folder.path(), "--", "sh", "-c", script, folder.path("trial-0003.log")});
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.summary().runs, 3U);
        QCOMPARE(snapshot.summary().crashRate.of, 2U);
        QCOMPARE(runAt(snapshot, "trial-0003.log").outcome, Outcome::Incomplete);
    }

    void withoutAFooterOnlyACrashCounts() {
        const LogFolder folder;
        folder.write("1.log", "# flakescope repeat: format 1\n" + googleTestLog({"a.B:fail"}));
        folder.write("2.log", "# flakescope repeat: format 1\n" + googleTestLog({"a.B:crash"}));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(runAt(snapshot, "1.log").outcome, Outcome::Incomplete);
        QVERIFY(snapshot.summary().crashRate == (Rate{1, 1}));
    }

    void whatCannotStartLeavesNothing() {
        const LogFolder folder;
        const CliResult result = runCli({"repeat", "-n", "2", "-o", folder.path("a/b"), "--", folder.path("absent")});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, "absent cannot be started: No such file");
        QVERIFY(QDir(qs(folder.path())).isEmpty());
    }

    void aLogThatCannotBeWrittenIsAnError() {
        const LogFolder folder;
        QProcess limited;
        limited.start("sh", {"-c", "ulimit -f 4; exec \"$0\" repeat -n 9 -o \"$1\" -- yes",
                             qs(programPath("flakescope-cli")), qs(folder.path())});
        QVERIFY(limited.waitForFinished(-1));
        QCOMPARE(limited.exitCode(), 2);
        VERIFY_CONTAINS(QString(limited.readAllStandardError()), "trial-0001.log cannot be written: File too large");
        VERIFY_CONTAINS(runCli({"repeat", "-n", "1", "-o", folder.path("trial-0001.log"), "--", "true"}).err,
                        "cannot be made");
    }
};

FLAKESCOPE_TEST(RepeatCommandTest)
#include "RepeatCommandTest.moc"
