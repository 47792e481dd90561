#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

#include <QJsonArray>

#include <filesystem>

using namespace flakescope;
using namespace flakescope::test;

class RecordTest : public QObject {
    Q_OBJECT

    LogFolder m_folder;
    std::string m_history = m_folder.path("h.flakescope");
    std::string m_logs = m_folder.path("logs");

    static QString errorOf(const std::vector<std::string>& arguments, const QByteArray& input = {}) {
        const CliResult result = runCli(arguments, input);
        return result.status == 2 ? result.err : "it did not end with status 2";
    }

private slots:
    void init() {
        m_folder.write("logs/2021-05-01_bad.log", googleTestLog({"a.One", "a.Two:crash"}));
        m_folder.write("logs/2021-05-02_good.log", googleTestLog({"a.One", "a.Two"}));
        std::filesystem::remove(m_history);
        const CliResult result = runCli({"record", m_history, m_logs, "--set", "commit=a=b", "--set", "os=linux"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.out + result.err, "Recorded 2 runs in " + qs(m_history) + ".\n");
    }

    void reportsFromAHistory() {
        VERIFY_CONTAINS(runCli({"record", m_history, m_logs}).out,
                        "Recorded 0 runs in " + qs(m_history) + "; 2 were there");
        std::filesystem::remove_all(m_logs);
        const CliResult result =
            runCli({"report", m_history, "--format", "json", "--fail-on", "crash", "--where", "commit=a=b"});
        QCOMPARE(result.status, 1);
        QCOMPARE(result.json()["runs"].toArray().size(), 2);
    }

    void recordsWhatIsChosenOrPiped() {
        VERIFY_CONTAINS(runCli({"record", m_folder.path("none"), m_history, "--where", "os=mac"}).out,
                        "Recorded 0 runs");
        const QByteArray log = QByteArray::fromStdString(googleTestLog({"a.Piped:crash"}));
        VERIFY_CONTAINS(runCli({"record", m_history, "-"}, log).out, "Recorded 1 run");
        VERIFY_CONTAINS(runCli({"record", m_history, "-"}, log).err, "--set build=");
        VERIFY_CONTAINS(errorOf({"report", "-"}, QByteArray::fromStdString(readFile(m_history))), "save it as a file");
        VERIFY_CONTAINS(errorOf({"record", m_history, m_logs, m_folder.path("missing")}), "missing: cannot be opened");
        VERIFY_CONTAINS(errorOf({"record", m_history, m_logs, "--set", "commit"}), "FACET=VALUE");
    }

    void saysWhatNeedsTheLog() {
        const std::string bad = m_history + "/2021-05-01_bad.log";
        VERIFY_CONTAINS(errorOf({"diff", m_history, bad}), "name one, as in " + qs(bad));
        QCOMPARE(runCli({"diff", bad + ":5", m_logs + "/2021-05-01_bad.log"}).status, 0);
        VERIFY_CONTAINS(errorOf({"explain", bad}), "explain needs the log");
        VERIFY_CONTAINS(errorOf({"logdiff", bad, m_logs}), "logdiff needs the whole log");
        VERIFY_CONTAINS(errorOf({"logdiff", m_logs + "/2021-05-01_bad.log", m_history}), "a history keeps no lines");
        VERIFY_CONTAINS(errorOf({"shrink", "-o", m_folder.path("trials"), "--from", bad, "--", "true"}),
                        "needs the whole log");
    }

    void noOutputOverwritesAHistoryOrAnInput() {
        const std::string log = m_logs + "/2021-05-01_bad.log";
        const std::string rules = m_folder.write("rules.json", R"({"version": 1})");
        const std::string before = readFile(m_history) + readFile(log) + readFile(rules);
        VERIFY_CONTAINS(errorOf({"report", m_logs, "-o", m_history}), "would overwrite a history");
        VERIFY_CONTAINS(errorOf({"report", m_logs, "--rules", rules, "-o", rules}), "would overwrite an input");
        for (std::vector<std::string> call : std::vector<std::vector<std::string>>{{"report", log},
                                                                                   {"explain", log},
                                                                                   {"diff", log + ":5", log + ":5"},
                                                                                   {"compare", m_logs, log},
                                                                                   {"logdiff", log, m_logs}}) {
            call.insert(call.end(), {"-o", m_logs + "/./2021-05-01_bad.log"});
            VERIFY_CONTAINS(errorOf(call), "bad.log: this would overwrite an input");
        }
        QVERIFY(readFile(m_history) + readFile(log) + readFile(rules) == before);
    }

    void whatIsNoHistoryIsRefused() {
        VERIFY_CONTAINS(errorOf({"record", m_logs, m_logs}), "logs: not a history, but a folder");
        for (const std::string& other : {m_logs, m_folder.write("binary", std::string(500, '\1'))})
            VERIFY_CONTAINS(errorOf({"report", m_logs, "--since", "7d", "--history", other}), ": not a history");
    }

    void prunes() {
        VERIFY_CONTAINS(errorOf({"prune", m_history}), "--before");
        VERIFY_CONTAINS(errorOf({"prune", m_history, "--before", "2021-13-01"}), "is not a date");
        VERIFY_CONTAINS(errorOf({"prune", m_folder.path("missing"), "--keep-days", "1"}), "missing: cannot be opened");
        VERIFY_CONTAINS(runCli({"prune", m_history, "--before", "2021-05-02"}).out,
                        "Removed 1 run from " + qs(m_history) + " and kept 1");
        VERIFY_CONTAINS(runCli({"prune", m_history, "--keep-days", "36500"}).out, "Removed 0 runs");
        VERIFY_CONTAINS(runCli({"prune", m_history, "--keep-days", "30"}).out, "Removed 1 run");
        VERIFY_CONTAINS(errorOf({"report", m_history}), "the history holds no runs");
    }
};

FLAKESCOPE_TEST(RecordTest)
#include "RecordTest.moc"
