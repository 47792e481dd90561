#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <QDir>
#include <QProcess>

#include <csignal>
#include <unistd.h>

using namespace flakescope;
using namespace flakescope::test;

class RepeatCommandTest : public QObject {
    Q_OBJECT

    static CliResult repeat(const LogFolder& folder, const std::string& count, const std::string& script) {
        return runCli({"repeat", "-n", count, "-j", "2", "-o", folder.path(), "--", "sh", "-c", script});
    }

    /// `repeat` in the background, in a process group of its own as under a shell. The script's $0 is the folder, and
    /// its logs go to logs/ in there.
    class Job : public QProcess {
    public:
        Job(const LogFolder& folder, const QString& timeout, const QString& script, const QStringList& options = {}) {
            setChildProcessModifier([] {
                ::setpgid(0, 0);
                std::signal(SIGTSTP, SIG_DFL);
            });
            start(qs(programPath("flakescope-cli")),
                  QStringList{"repeat", "-n", "1", "--timeout", timeout, "-o", qs(folder.path("logs"))} + options +
                      QStringList{"--", "sh", "-c", script, qs(folder.path())});
        }
        void signalGroup(int number) const {
            QVERIFY(processId() > 0 && ::kill(-static_cast<pid_t>(processId()), number) == 0);
        }
    };

    static constexpr int kPatience = 60'000;
    /// Writes to "pids" the ids of the script, a child, and an orphan in another group; to "daemon" that of a daemon.
    static inline const QString kStartsAFamily = R"(
        sleeper='echo $$ >>"$0/pids"; exec sleep 900'
        sh -c "$sleeper" "$0" &
        (timeout 900 sh -c "$sleeper" "$0" &)
        setsid sh -c 'echo $$ >"$0/daemon"; exec sleep 900' "$0" &
        echo $$ >>"$0/pids"
        )";

    static QByteArray contentOf(const std::string& path) {
        QFile file(qs(path));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// A letter for each process in the file: 'T' if it is stopped, '-' if it has ended, else 'R'.
    static QString statesOf(const std::string& pidFile) {
        QString states;
        for (const QByteArray& pid : contentOf(pidFile).split('\n')) {
            if (pid.isEmpty())
                continue;
            const std::string status = contentOf("/proc/" + pid.toStdString() + "/stat").toStdString();
            const char state = status.empty() ? 'Z' : afterLast(status, ") ").front();
            states += state == 'Z' ? '-' : state == 'T' || state == 't' ? 'T' : 'R';
        }
        return states;
    }

    static QString statesOfFamily(const LogFolder& folder) {
        return statesOf(folder.path("pids")) + ' ' + statesOf(folder.path("daemon"));
    }

    static void withAndWithoutStacks() {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("plain") << QStringList();
        QTest::newRow("traced") << QStringList{"--stacks"};
    }

private slots:
    void itStopsAfterEnoughBadRunsAndSuggestsStacks() {
        const LogFolder folder;
        // Every third dies, and its shell hides that from the exit status.
        const std::string script =
            R"(echo >>"$0/count"; [ $(($(wc -l <"$0/count") % 3)) = 0 ] && sh -c 'kill -SEGV $$'; true)";
        const auto run = [&](const std::string& into, std::vector<std::string> call) {
            call.insert(call.begin(), {"repeat", "--until-hits", "2", "-o", folder.path(into)});
            call.insert(call.end(), {"--", "sh", "-c", script, folder.path()});
            return runCli(call).out;
        };
        const QString said = run("a", {});
        VERIFY_CONTAINS(said, "Ran 6 trials, 2 of them bad");
        VERIFY_CONTAINS(said, "With --stacks");
        VERIFY_CONTAINS(run("b", {"-n", "4"}), "Ran 4 trials, 1 of them bad");
    }

    void aTerminalKeepsWhatWasPrintedBeforeDying() {
        const LogFolder folder;
        const std::string script = "import os, sys; sys.stdout.write('last' + ' words\\n'); os.abort()";
        runCli({"repeat", "-n", "1", "-o", folder.path(), "--", "python3", "-I", "-c", script});
        runCli({"repeat", "-n", "1", "--pty", "-o", folder.path(), "--", "python3", "-I", "-c", script});
        QVERIFY(!contains(readFile(folder.path("trial-0001.log")), "last words"));
        VERIFY_CONTAINS(qs(readFile(folder.path("trial-0002.log"))), "\nlast words\n# flakescope repeat: ended");
    }

    void theCommitOfTheCheckoutIsAFacet() {
        const LogFolder folder;
        QProcess shell;
        shell.setWorkingDirectory(qs(folder.path()));
        shell.start("sh", {"-ec", R"(git init -q; echo 1 >a; git add a; git -c user.name=t -c user.email=t commit -qm a
            "$0" repeat -n 1 -o logs -- true >&2; echo 2 >a; "$0" repeat -n 1 -o logs -- true >&2; git rev-parse HEAD)",
                           qs(programPath("flakescope-cli"))});
        QVERIFY(shell.waitForFinished(-1) && shell.exitCode() == 0);
        const auto all = load({folder.path("logs")}, {});
        const QString commit = shell.readAllStandardOutput().trimmed();
        QCOMPARE(commit.size(), 40);
        for (const AnalysedRun& run : all->runs)
            QCOMPARE(qs(run.facet("commit")), commit);
        QCOMPARE(qs(all->runs.at(0).facet("checkout")), "");
        QCOMPARE(qs(all->runs.at(1).facet("checkout")), "modified");
    }

    void aSilentDeathIsACrash() {
        const LogFolder folder;
        const CliResult result = repeat(folder, "3", "ulimit -c 0; printf priming >/dev/stderr; kill -SEGV $$");
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.out, "3 of 3 runs crashed");
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "trial-0003.log");
        QCOMPARE(run.incidents.size(), 1U);
        QVERIFY(run.incidents[0].signal == Signal::Segv);
        QCOMPARE(run.incidents[0].leadUp.size(), 1U);
        const auto& [line, text] = run.incidents[0].leadUp[0];
        QCOMPARE(qs(text), "priming");
        QCOMPARE(qs(readFile(folder.path("trial-0003.log"))).split('\n').at(line - 1), "priming");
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

    void noProcessOutlivesRepeat_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<QStringList>("options");
        QTest::newRow("SIGKILL") << SIGKILL << QStringList();
        QTest::newRow("SIGKILL, traced") << SIGKILL << QStringList{"--stacks"};
        QTest::newRow("SIGTERM") << SIGTERM << QStringList();
        QTest::newRow("SIGUSR1, which it does not expect") << SIGUSR1 << QStringList();
    }

    void noProcessOutlivesRepeat() {
        QFETCH(const int, signal);
        QFETCH(const QStringList, options);
        const LogFolder folder;
        Job job(folder, "900", kStartsAFamily + "wait", options);
        QTRY_COMPARE_WITH_TIMEOUT(statesOfFamily(folder), "RRR R", kPatience);
        job.signalGroup(signal);
        QVERIFY(job.waitForFinished(-1));
        QTRY_COMPARE_WITH_TIMEOUT(statesOfFamily(folder), "--- -", kPatience);
    }

    void aFinishedTrialLeavesOnlyItsDaemon_data() { withAndWithoutStacks(); }

    void aFinishedTrialLeavesOnlyItsDaemon() {
        QFETCH(const QStringList, options);
        const LogFolder folder;
        Job job(folder, "900", kStartsAFamily + R"(until [ -e "$0/go" ]; do sleep 0.05; done)", options);
        QTRY_COMPARE_WITH_TIMEOUT(statesOfFamily(folder), "RRR R", kPatience);
        folder.write("go", "");
        QVERIFY(job.waitForFinished(-1));
        QCOMPARE(statesOfFamily(folder), "--- R");
        const pid_t daemon = contentOf(folder.path("daemon")).trimmed().toInt();
        QVERIFY(daemon > 0 && ::kill(daemon, SIGKILL) == 0);
    }

    void trialsStopAndGoOnWithRepeat_data() { withAndWithoutStacks(); }

    void trialsStopAndGoOnWithRepeat() {
        QFETCH(const QStringList, options);
        const LogFolder folder;
        Job job(folder, "900", kStartsAFamily + "wait", options);
        QTRY_COMPARE_WITH_TIMEOUT(statesOfFamily(folder), "RRR R", kPatience);
        const std::string own = folder.write("repeat", std::to_string(job.processId()));
        for (int round = 0; round < 2; ++round) {
            job.signalGroup(SIGTSTP);
            QTRY_COMPARE_WITH_TIMEOUT(statesOf(own) + ' ' + statesOfFamily(folder), "T TTT R", kPatience);
            job.signalGroup(SIGCONT);
            QTRY_COMPARE_WITH_TIMEOUT(statesOf(own) + ' ' + statesOfFamily(folder), "R RRR R", kPatience);
        }
        job.signalGroup(SIGTSTP);
        QTRY_COMPARE_WITH_TIMEOUT(statesOfFamily(folder), "TTT R", kPatience);
        job.signalGroup(SIGKILL);
        QTRY_COMPARE_WITH_TIMEOUT(statesOfFamily(folder), "--- -", kPatience);
    }

    void timeSpentStoppedIsNotCounted_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl+Z") << SIGTSTP;
        QTest::newRow("SIGSTOP") << SIGSTOP;
    }

    void timeSpentStoppedIsNotCounted() {
        QFETCH(const int, signal);
        const LogFolder folder;
        // It writes more than a pipe holds, so it cannot finish while repeat is stopped.
        Job job(folder, "4", R"(echo $$ >"$0/pids"; until [ -e "$0/go" ]; do sleep 0.05; done; seq 400000)");
        QTRY_COMPARE_WITH_TIMEOUT(statesOf(folder.path("pids")), "R", kPatience);
        job.signalGroup(signal);
        QTest::qSleep(4500);
        folder.write("go", "");
        job.signalGroup(SIGCONT);
        QVERIFY(job.waitForFinished(-1));
        VERIFY_CONTAINS(QString(contentOf(folder.path("logs/trial-0001.log")).right(80)), "s: exit status 0");
    }

    void aTrialWhoseSupervisorIsKilledIsEnded() {
        const LogFolder folder;
        Job job(folder, "900", R"(echo $$ >"$0/pids"; seq 400000; kill -KILL $PPID; exec sleep 900)");
        QVERIFY(job.waitForFinished(-1));
        QTRY_COMPARE_WITH_TIMEOUT(statesOf(folder.path("pids")), "-", kPatience);
        QVERIFY(contentOf(folder.path("logs/trial-0001.log")).endsWith("s: interrupted\n"));
    }

    void aScriptNeedsNoFirstLineButABinaryIsNoScript() {
        const LogFolder folder;
        const std::string script = folder.write("bin/check", "echo \"got <$1>\"; exit 3\n");
        const std::string binary = folder.write("bin/foreign", std::string("\177ELF\2\1\1\0\0\0\n", 11));
        for (const std::string& file : {script, binary})
            QVERIFY(QFile::setPermissions(qs(file), QFile::ReadOwner | QFile::ExeOwner));
        QCOMPARE(runCli({"repeat", "-n", "1", "-o", folder.path(), "--", script, "a b"}).status, 0);
        QCOMPARE(QProcess::execute("env", {qs("PATH=/absent:" + folder.path("bin")), qs(programPath("flakescope-cli")),
                                           "repeat", "-n", "1", "-o", qs(folder.path()), "--", "check", "a b"}),
                 0);
        for (const char* name : {"trial-0001.log", "trial-0002.log"}) {
            VERIFY_CONTAINS(qs(readFile(folder.path(name))), "\ngot <a b>\n");
            VERIFY_CONTAINS(qs(readFile(folder.path(name))), "exit status 3");
        }
        const CliResult refused = runCli({"repeat", "-n", "1", "-o", folder.path(), "--", binary});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "foreign cannot be started: Exec format error");
    }

    void aTerminalShowsTheRateSoFar() {
        const LogFolder folder;
        const std::string screen = folder.path("screen");
        // The second trial lasts until the first has been counted.
        const std::string trial = R"(test -e "$0/logs/trial-0002.log" || exit 0
                                     until grep -q "bad so[ ]far" "$0/screen"; do sleep 0.05; done)";
        const std::string call = "TERM=xterm " + shellQuoted(programPath("flakescope-cli")) + " repeat -n 2 -o " +
                                 shellQuoted(folder.path("logs")) + " -- sh -c " + shellQuoted(trial) + ' ' +
                                 shellQuoted(folder.path());
        QProcess terminal;
        terminal.start("script", {"--quiet", "--flush", "--return", "--command", qs(call), qs(screen)});
        QVERIFY(terminal.waitForFinished(-1));
        QCOMPARE(terminal.exitCode(), 0);
        VERIFY_CONTAINS(qs(readFile(screen)), "1 of 2 trials done, ");
        VERIFY_CONTAINS(qs(readFile(screen)), " left; bad so far: 0 of 1");
    }

    void withoutAFooterOnlyACrashCounts() {
        const LogFolder folder;
        folder.write("1.log", "# flakescope repeat: format 1\n" + googleTestLog({"a.B:fail"}));
        folder.write("2.log", "# flakescope repeat: format 1\n" + googleTestLog({"a.B:crash"}));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(runAt(snapshot, "1.log").outcome, Outcome::Incomplete);
        QVERIFY(snapshot.summary().crashRate == (Rate{1, 1}));
    }

    void aMistakeInTheFoldersRulesIsTold() {
        const LogFolder folder;
        folder.write("flakescope.json", "{");
        const CliResult result = runCli({"repeat", "-n", "1", "-o", folder.path(), "--", "true"});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.err, "flakescope.json");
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
