#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

#include <QJsonArray>

using namespace flakescope;
using namespace flakescope::test;

class DiffCommandTest : public QObject {
    Q_OBJECT

    static std::string crashIn(const std::string& function, int line) {
        return "Fatal Python error: Segmentation fault\n\nCurrent thread 0x00007f01 (most recent call first):\n"
               "  File \"/src/io.py\", line " +
               std::to_string(line) + " in " + function + "\n  File \"/src/io.py\", line 40 in load\n";
    }

    LogFolder m_logs;
    std::string m_read = m_logs.write("read.log", crashIn("read", 3));
    std::string m_shifted = m_logs.write("shifted.log", crashIn("read", 5));
    std::string m_both = m_logs.write("both.log", crashIn("read", 3) + "\n" + crashIn("write", 9));

private slots:
    void aLineShiftCountsOnRequest() {
        const CliResult result = runCli({"diff", m_read, m_shifted});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.out, "100% alike");
        VERIFY_CONTAINS(result.out, "Same group");
        VERIFY_CONTAINS(runCli({"diff", m_read, m_shifted, "--lines", "--format", "markdown"}).out,
                        "- read  io.py:3\n+ read  io.py:5\n");
    }

    void aLineChoosesTheCrash() {
        const QJsonObject json = runCli({"diff", m_both, m_both + ":10", "--format", "json"}).json();
        QCOMPARE(json["same_group"].toBool(true), false);
        QCOMPARE(json["rows"][0]["right"]["function"].toString(), "write");
        QCOMPARE(json["rows"][1]["change"].toString(), "same");
    }

    void whatCannotBeComparedIsTrouble() {
        const std::string clean = m_logs.write("clean.log", googleTestLog({"a.Passes"}));
        for (const std::string& bad : {clean, m_read + ":0", m_read + ":999", m_logs.path("missing.log")}) {
            const CliResult result = runCli({"diff", m_read, bad});
            QCOMPARE(result.status, 2);
            QCOMPARE(result.out, "");
            VERIFY_CONTAINS(result.err, ".log");
        }
        QCOMPARE(runCli({"diff", m_read, m_shifted, "--format", "pdf"}).status, 2);
    }
};

FLAKESCOPE_TEST(DiffCommandTest)
#include "DiffCommandTest.moc"
