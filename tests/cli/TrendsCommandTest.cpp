#include "tests/support/Cli.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"
#include "tests/trends/Nights.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace flakescope;
using namespace flakescope::test;

class TrendsCommandTest : public QObject {
    Q_OBJECT

    LogFolder m_logs;

    /// The tests that the entries of a list are about.
    static QString testsIn(const QJsonValue& list) {
        QStringList names;
        for (const QJsonValue entry : list.toArray()) {
            const QString text = entry["title"].toString() + entry["name"].toString();
            names << QRegularExpression(R"(Kiln\.(\w+))").match(text).captured(1);
        }
        names.sort();
        return names.join(' ');
    }

    static void checkStory(const QJsonObject& json) {
        QCOMPARE(json["summary"]["runs"].toInt(), 11);
        QCOMPARE(testsIn(json["new"]), "New");
        QCOMPARE(testsIn(json["returned"]), "Returns");
        QCOMPARE(testsIn(json["worse"]), "Worse");
        QCOMPARE(testsIn(json["slower"]), "Slows");
        QCOMPARE(testsIn(json["known"]), "Steady");
        QCOMPARE(testsIn(json["stopped"]), "Stops");
        QCOMPARE(testsIn(json["stopped_earlier"]), "LongGone");
        QCOMPARE(json["did_not_run"].toArray().size(), 1);
        QCOMPARE(json["did_not_run"][0]["job"].toString(), "mac");
    }

private slots:
    void initTestCase() {
        const Time now = floor<std::chrono::seconds>(std::chrono::system_clock::now());
        for (const NightRun& night : storyNights(now - std::chrono::hours(5)))
            m_logs.write(night.path(), night.log());
    }

    void reportsTrends() {
        const QJsonValue trends =
            runCli({"report", m_logs.path(), "--format", "json", "--period", "day"}).json().value("trends");
        QCOMPARE(trends["period"].toString(), "day");
        QCOMPARE(testsIn(trends["slower"]), "Slows");
        QJsonArray changed;
        for (const QJsonValue test : trends["tests"].toArray()) {
            if (!test["changes"].toArray().isEmpty())
                changed.append(test);
            for (const QJsonValue period : test["periods"].toArray())
                QCOMPARE(period["runs"].toArray().size(), period["rate"]["hits"].toInt());
        }
        QCOMPARE(testsIn(changed), "LongGone Returns Stops Worse");
        const QString text = runCli({"report", m_logs.path()}).out;
        QVERIFY(text.contains("Trends") && text.contains("Fell from 40 of 40 (100%) to 0 of 125 (0%)"));
    }

    void chartsTrendsInHtml() {
        const QString page = runCli({"report", m_logs.path(), "--format", "html"}).out;
        QVERIFY(page.contains("Rate by week, 0 to 100%") && page.contains("Duration by day, 0 to 4.0 s"));
    }

    void digestsAWeek() {
        checkStory(runCli({"report", m_logs.path(), "--since", "7d", "--format", "json"}).json());
        const CliResult markdown = runCli({"report", m_logs.path(), "--since", "1w", "--format", "markdown"});
        QCOMPARE(markdown.status, 0);
        QVERIFY(markdown.out.contains("## Stopped") && !markdown.out.contains("fixed", Qt::CaseInsensitive));
        QVERIFY(markdown.out.count('\n') < 40);
    }

    void digestsAHistoryAloneOrWithLogs() {
        const LogFolder folder;
        const std::string history = folder.path("nights.flakescope");
        QCOMPARE(runCli({"record", history, m_logs.path()}).status, 0);
        checkStory(runCli({"report", history, "--since", "7d", "--format", "json"}).json());
        checkStory(runCli({"report", m_logs.path(), "--history", history, "--since", "7d", "--format", "json"}).json());
    }

    void failsOnlyOnTheRunsSince() {
        QCOMPARE(runCli({"report", m_logs.path(), "--since", "7d", "--fail-on", "new"}).status, 1);
        QCOMPARE(runCli({"report", m_logs.path(), "--since", "24h", "--fail-on", "new"}).status, 0);
        QCOMPARE(runCli({"report", m_logs.path(), "--since", "24h", "--fail-on", "failure"}).status, 1);
        QCOMPARE(runCli({"report", m_logs.path(), "--since", "1h", "--fail-on", "failure"}).status, 0);
    }

    void saysWhenNothingRan() {
        const CliResult result = runCli({"report", m_logs.path(), "--since", "1h"});
        QVERIFY(result.out.contains("No runs. The last began on") && result.out.contains("mac: due on"));
    }

    void refusesWhatItCannotDate() {
        const CliResult badTime = runCli({"report", m_logs.path(), "--since", "lately"});
        QCOMPARE(badTime.status, 2);
        QVERIFY(badTime.err.contains("--since lately: give a date"));
        QCOMPARE(runCli({"report", m_logs.path(), "--since", "2024-01-01T10:00+99:99"}).status, 2);
        QVERIFY(
            runCli({"report", m_logs.path(), "--since", "7d", "--format", "csv"}).err.contains("--since writes no"));
        const LogFolder untimed;
        const CliResult result = runCli({"report", untimed.write("one.log", googleTestLog({"a.B"})), "--since", "7d"});
        QCOMPARE(result.status, 2);
        QVERIFY(result.err.contains("one.log: --since needs the time"));
    }
};

FLAKESCOPE_TEST(TrendsCommandTest)
#include "TrendsCommandTest.moc"
