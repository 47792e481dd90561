#include "tests/assemble/Snippets.h"

#include "assemble/SameDeath.h"

using namespace flakescope;
using namespace flakescope::test;

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void merges_data() {
        addCaseColumns();
        const auto launcher = [](const std::string& host) {
            return "srun: error: " + host + ": task 7: Segmentation fault (core dumped)\n";
        };
        addCase("one death told by three layers",
                kRunning + kTerminate + shellReport("41", "Aborted") + "make: *** [Makefile:2: test] Error 134\n",
                "std::terminate + shell + make");
        addCase("handler and shell name one PID", handlerReport("41") + shellReport("41", "Segmentation fault"),
                "UCX + shell");
        addCase("a handler that aborts", handlerReport("41") + shellReport("41", "Aborted"), "UCX + shell");
        addCase("two PIDs in handlers", handlerReport("41") + handlerReport("42"), "UCX, UCX");
        addCase("two PIDs in the shell", shellReport("41", "Aborted") + shellReport("42", "Aborted"), "shell, shell");
        addCase("one PID on two hosts", handlerReport("41") + handlerReport("41", "node10"), "UCX, UCX");
        addCase("a session between two reports", kTerminate + kRunning + shellReport("41", "Aborted"),
                "std::terminate, shell");
        addCase("a handler long after the runtime",
                kTerminate + tagged("step ", qs("one\n").repeated(200).toStdString()) + handlerReport("41"),
                "std::terminate, UCX");
        addCase("two tagged processes", tagged("[rank0]: ", kTerminate) + tagged("[rank1]: ", handlerReport("41")),
                "std::terminate, UCX");
        addCase("a launcher names the host", handlerReport("41") + launcher("node1"), "UCX + Slurm");
        addCase("with its domain", handlerReport("41") + launcher("node1.example.org"), "UCX + Slurm");
        addCase("a host whose name goes on", handlerReport("41") + launcher("node10"), "UCX, Slurm");
        addCase("a host whose name is shorter", handlerReport("41", "node10") + launcher("node1"), "UCX, Slurm");
        addCase("a launcher cleans up", handlerReport("41") + "srun: error: node2: task 1: Killed\n", "UCX");
        addCase("an outer test and its output",
                kCTestStart + ctestStatus("Subprocess aborted***Exception:") + kTerminate, "std::terminate");
    }
    void merges() {
        const Case given;
        const Duplicates duplicates = findDuplicates(given.events);
        QStringList deaths;
        for (const MergedReport& death :
             mergeReports(given.events, duplicates, followSessions(given.events, duplicates)).reports.deaths) {
            QStringList reporters;
            for (const ReportId report : death.reports)
                reporters << qs(given.events[report].reporter);
            deaths << reporters.join(" + ");
        }
        QTEST(deaths.join(", "), "expected");
    }

    void hostsAgreeUpToADot() {
        QVERIFY(isSameHost("NODE1", "node1.example.org"));
        QVERIFY(!isSameHost("node1", "node1-ib"));
        QVERIFY(!isSameHost("node1.a.org", "node1.b.org"));
        QVERIFY(!isSameHost("10.0.0.1", "10.0.0.12"));
    }

    void aDeathKeepsWhatEachLayerSaid() {
        const Run run = parseLog(kRunning + kTerminate + handlerReport("41") + shellReport("41", "Segmentation fault"));
        QCOMPARE(run.incidents.size(), 1U);
        QCOMPARE(run.incidents[0].line, 5U);
        QCOMPARE(run.incidents[0].signal, Signal::Abrt);
        VERIFY_CONTAINS(qs(run.incidents[0].cause), "too hot");
        QCOMPARE(qs(run.incidents[0].frames().at(0).function), "read_probe");
        QCOMPARE(qs(run.incidents[0].command), "./kiln_test");
    }
};

FLAKESCOPE_TEST(MergeTest)
#include "MergeTest.moc"
