#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <QProcess>

#include <map>
#include <unistd.h>

using namespace flakescope;
using namespace flakescope::test;

class StacksTest : public QObject {
    Q_OBJECT

    struct Result {
        QString log;
        Run run;

        std::vector<Incident> all(IncidentKind kind) const {
            std::vector<Incident> found = run.incidents;
            std::erase_if(found, [&](const Incident& incident) { return incident.kind != kind; });
            return found;
        }
    };

    LogFolder m_programs;
    std::map<std::string, std::string> m_built;
    const std::string m_source = sourcePath("tests/cli/programs/faults.c");

    /// Compiles it the first time.
    std::string faults(const std::string& flags = "-O0 -g") {
        const auto [entry, isNew] = m_built.try_emplace(flags, m_programs.path("f" + std::to_string(m_built.size())));
        if (isNew)
            QProcess::execute("cc", QStringList{"-w", "-pthread", qs(m_source), "-o", qs(entry->second)} +
                                        qs(flags).split(' '));
        return entry->second;
    }

    uint32_t lineOf(const std::string& mark) const {
        return static_cast<uint32_t>(std::ranges::count(before(readFile(m_source), "// at: " + mark), '\n')) + 1;
    }

    static Result trial(const std::string& script, const std::string& timeout = "500") {
        const LogFolder folder;
        runCli({"repeat", "--stacks", "-n", "1", "--timeout", timeout, "-o", folder.path(), "--", "sh", "-c",
                "ulimit -c 0; " + script});
        const std::string log = readFile(folder.path("trial-0001.log"));
        return {qs(log), parseLog(log)};
    }

    /// A trial that has printed "ready" when its time is up, however slow the machine is.
    static Result hang(const std::string& script) {
        for (int seconds = 1;; seconds *= 3) {
            Result result = trial(script, std::to_string(seconds));
            const QString early = result.log.left(result.log.indexOf("Thread 1 ("));
            if (early.contains("\nready\n") || seconds > 60)
                return result;
        }
    }

    static std::optional<Frame> frameIn(const std::vector<Frame>& frames, std::string_view function) {
        const auto found = std::ranges::find(frames, function, &Frame::function);
        return found == frames.end() ? std::nullopt : std::optional(*found);
    }

private slots:
    void aDeathHasItsStack_data() {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("way");
        QTest::addColumn<QString>("function");
        QTest::addColumn<int>("depth"); // -1 below frames of the C library
        const auto add = [](const char* flags, const char* way, const char* function, int depth) {
            QTest::addRow("%s: %s", flags, way) << flags << way << function << depth;
        };
        for (const char* flags : {"-O0 -g", "-O2 -g", "-O0", "-O2", "-O2 -g -static"}) {
            add(flags, "store", "store", 0);
            add(flags, "null", "callNothing", 1);
            add(flags, "reabort store", "store", 0);
        }
        for (const char* way : {"fork store", "thread", "both", "reraise store", "rekill thread"})
            add("-O2 -g", way, "store", 0);
        add("-O2 -g", "reabort null", "callNothing", 1);
        add("-O0 -g", "abort", "giveUp", -1);
    }

    void aDeathHasItsStack() {
        QFETCH(const QString, flags);
        QFETCH(const QString, way);
        QFETCH(const QString, function);
        QFETCH(const int, depth);
        const Result result = trial(faults(flags.toStdString()) + ' ' + way.toStdString() + "; exit $?");
        const std::vector<Incident> crashes = result.all(IncidentKind::Crash);
        QVERIFY2(crashes.size() == 1 && result.log.count("received signal") == 1, qPrintable(result.log));
        QCOMPARE(*crashes[0].signal, way.contains("abort") ? Signal::Abrt : Signal::Segv);
        const std::vector<Frame> frames = crashes[0].frames();
        const std::optional<Frame> frame = frameIn(frames, function.toStdString());
        QVERIFY2(frame && (depth < 0 || frames.at(static_cast<size_t>(depth)) == *frame), qPrintable(result.log));
        QCOMPARE(frame->line, flags.contains("-g") ? lineOf(function.toStdString()) : 0U);
        QVERIFY(frameIn(frames, way.contains("thread") || way == "both" ? "storeTogether" : "main"));
        if (way.contains("thread"))
            VERIFY_CONTAINS(result.log, " in idle ");
    }

    void aStrippedProgramHasOffsets() {
        const std::string stripped = m_programs.path("stripped");
        QCOMPARE(QProcess::execute("strip", {"-o", qs(stripped), qs(faults("-O2 -g"))}), 0);
        const Frame named = trial("exec " + faults("-O2 -g") + " store").run.incidents.at(0).frames().at(0);
        const Frame bare = trial("exec " + stripped + " store").run.incidents.at(0).frames().at(0);
        QVERIFY(bare.function != "store" && bare.offset != 0 && !bare.buildId.empty());
        QCOMPARE(bare.offset, named.offset);
        QCOMPARE(qs(bare.buildId), qs(named.buildId));
    }

    void anOverflowKeepsBothEnds() {
        const Result result = trial("ulimit -s 1024; exec " + faults() + " overflow");
        QCOMPARE(qs(result.run.incidents.at(0).frames().at(0).function), "descend");
        VERIFY_CONTAINS(result.log, " frames left out\n");
        VERIFY_CONTAINS(result.log, " in main ");
        QVERIFY(result.log.count('\n') < 200);
    }

    void theStackStandsBetweenTheLastWordsAndTheParents() {
        const QString log = trial("seq 100000; " + faults() + " say store; echo status $?").log;
        const qsizetype stack = log.indexOf(" in store ");
        QVERIFY(log.left(stack).contains("\n100000\nlast words\n"));
        VERIFY_CONTAINS(log.mid(stack), "\nstatus 139\n");
    }

    void aSilentCrashIsBlamedOnItsTest() {
        const Result result = trial("printf '[ RUN      ] a.B\n[       OK ] a.B (0 ms)\n[ RUN      ] a.C\n'; sh -c '" +
                                    faults() + " store; exit $?'");
        QCOMPARE(outline(result.run), "crashed; SIGSEGV in a.C");
    }

    void aWrapperThatEndsAsItsChildIsNoSecondCrash() {
        const Result wrapped = trial("exec timeout 500 timeout 500 " + faults() + " abort");
        QVERIFY2(wrapped.log.endsWith("killed by SIGABRT\n") && wrapped.log.count("received signal") == 1,
                 qPrintable(wrapped.log));
        QCOMPARE(wrapped.run.incidents.size(), 1U);
        QCOMPARE(trial("exec " + faults() + " twice abort").log.count("received signal"), 2);
    }

    void aSignalThatDoesNotKillIsNothing_data() {
        QTest::addColumn<QString>("way");
        QTest::addColumn<QString>("ending");
        QTest::newRow("mended") << "mend store" << "exit status 0\n";
        QTest::newRow("the handler exits") << "leave store" << "exit status 3\n";
        QTest::newRow("a trap for a debugger") << "trap" << "exit status 0\n";
    }

    void aSignalThatDoesNotKillIsNothing() {
        QFETCH(const QString, way);
        QFETCH(const QString, ending);
        const Result result = trial("exec " + faults() + ' ' + way.toStdString());
        QVERIFY2(result.log.endsWith(ending) && !result.log.contains("Thread 1"), qPrintable(result.log));
    }

    void sanitizersStillReport() {
        const std::string clean = "unset ASAN_OPTIONS LSAN_OPTIONS TSAN_OPTIONS; ";
        const std::string address = faults("-g -fsanitize=address");
        VERIFY_CONTAINS(trial(clean + address + " leak free store").log, "heap-use-after-free");
        for (const std::string& start : {address, faults("-fsanitize=address -static-libasan -s"),
                                         "LD_PRELOAD=$(cc -print-file-name=liblsan.so) " + faults()})
            VERIFY_CONTAINS(trial(clean + start + " leak").log, "detected memory leaks");
        // This runtime may not cope with the kernel's address randomisation.
        VERIFY_CONTAINS(trial(clean + "setarch -R " + faults("-fsanitize=thread") + " race").log, "data race");
    }

    void anotherTracerStillWorks() {
        VERIFY_CONTAINS(trial("strace -e trace=exit_group " + faults() + " leave store").log, "exit_group(3)");
    }

    void aSetuidProgramKeepsItsPrivilege() {
        if (::geteuid() != 0)
            QSKIP("only root can give a program to another user");
        const std::string copy = m_programs.path("setuid");
        QVERIFY(QFile::copy(qs(faults()), qs(copy)));
        QCOMPARE(QProcess::execute("sh", {"-c", "chown 1 $0 && chmod 4755 $0", qs(copy)}), 0);
        // Without these two capabilities, root is to the kernel like any other tracer.
        const LogFolder folder;
        QProcess::execute("setpriv",
                          {"--bounding-set=-sys_ptrace,-setuid", qs(programPath("flakescope-cli")), "repeat",
                           "--stacks", "-n", "1", "-o", qs(folder.path()), "--", "env", "WORD=kept", qs(copy), "user"});
        VERIFY_CONTAINS(qs(readFile(folder.path("trial-0001.log"))), "\nuser 1, 2 words, kept\n");
    }

    void whereTracingIsRefusedTheTrialsRun() {
        const LogFolder folder;
        QProcess process;
        process.start(qs(faults()), {"untraceable", qs(programPath("flakescope-cli")), "repeat", "--stacks", "-n", "3",
                                     "-o", qs(folder.path()), "--", "true"});
        QVERIFY(process.waitForFinished(-1));
        QCOMPARE(process.readAllStandardError().count("ptrace is refused"), 1);
        QCOMPARE(folder.snapshot().summary().count(Outcome::Passed), 3U);
    }

    void aPythonExtensionHasBothStacks() {
        const std::string script = m_programs.write(
            "native.py", "import ctypes, sys\ndef poke():\n    ctypes.CDLL(sys.argv[1]).store()\npoke()\n");
        const Result result = trial("python3 " + script + ' ' + faults("-O2 -g -shared -fPIC") + "; exit $?");
        const std::vector<Incident> crashes = result.all(IncidentKind::Crash);
        QVERIFY2(crashes.size() == 1, qPrintable(result.log));
        QCOMPARE(crashes[0].frames().at(0).line, lineOf("store"));
        QVERIFY(frameIn(crashes[0].frames(), "poke"));
    }

    void aTimeoutHasEveryProcess() {
        // The second is not traced until the timeout.
        const std::string both = faults() + " hang & a=$!; " + faults("-g -fsanitize=address") + " hang & b=$!; ";
        const Result result =
            hang(both + "until [ $(cat /proc/$a/task/*/stat /proc/$b/task/*/stat | grep -c ') S') = 6 ]; do "
                        "sleep 0.1; done; echo ready; wait");
        QCOMPARE(result.run.outcome, Outcome::TimedOut);
        QCOMPARE(result.run.incidents.size(), 1U);
        QCOMPARE(result.log.count("faults.c:" + QString::number(lineOf("idle")) + ' '), 2);
        QCOMPARE(result.log.count("and 1 more at the same place"), 2);
    }

    void runtimesPassAndAddTheirOwnStacks_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("ownStack");
        const std::string python = m_programs.write("wait.py", R"(import sys, time
def linger():
    print("ready", flush=True)
    time.sleep(int(sys.argv[1]))
linger()
)");
        const std::string go = m_programs.write("wait.go", R"(package main
import ("os"; "time")
func fault(p *int) { defer func() { recover() }(); *p = 1 }
func main() { fault(nil); println("ready"); d, _ := time.ParseDuration(os.Args[1] + "s"); time.Sleep(d) }
)");
        const std::string java = m_programs.write("Wait.java", R"(class Wait {
    public static void main(String[] words) throws Exception {
        try { ((int[]) null)[0] = 1; } catch (NullPointerException expected) { System.out.println("ready"); }
        Thread.sleep(1000L * Integer.parseInt(words[0]));
    }
})");
        QProcess::execute("env", {qs("GOCACHE=" + m_programs.path("cache")), "go", "build", "-o",
                                  qs(m_programs.path("wait")), qs(go)});
        QProcess::execute("javac", {qs(java)});
        QTest::newRow("Python") << qs("python3 " + python) << "line 4 in linger";
        QTest::newRow("Go") << qs(m_programs.path("wait")) << " [sleep]:\n";
        QTest::newRow("JVM") << qs("java -cp " + m_programs.path() + " Wait") << "at Wait.main(Wait.java:4)";
    }

    void runtimesPassAndAddTheirOwnStacks() {
        QFETCH(const QString, script);
        QFETCH(const QString, ownStack);
        const Result passed = trial(script.toStdString() + " 0");
        QVERIFY2(passed.run.outcome == Outcome::Passed && passed.run.incidents.empty(), qPrintable(passed.log));
        const Result hung = hang(script.toStdString() + " 900; exit $?");
        VERIFY_CONTAINS(hung.log, ownStack);
        QVERIFY(!hung.log.contains("\nAborted"));
        QVERIFY2(hung.run.outcome == Outcome::TimedOut && hung.run.incidents.size() == 1, qPrintable(hung.log));
        QCOMPARE(hung.run.incidents[0].kind, IncidentKind::Hang);
    }
};

FLAKESCOPE_TEST(StacksTest)
#include "StacksTest.moc"
