#include "tests/cli/ParsedExports.h"
#include "tests/support/Cli.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

class CsvReportTest : public QObject {
    Q_OBJECT

    LogFolder m_out;

    ParsedSheet sheetBy(std::vector<std::string> arguments) const {
        const std::string path = m_out.path("out.csv");
        arguments.insert(arguments.begin(), {"report", "-o", path});
        if (const CliResult result = runCli(arguments); result.status != 0)
            throw std::runtime_error(result.err.toStdString());
        return ParsedSheet(path);
    }

private slots:
    void theRunsAreTheDefault() {
        const ParsedSheet sheet = sheetBy({examplePath()});
        QCOMPARE(sheet.faults, QStringList());
        QCOMPARE(sheet.titles().mid(0, 15).join(' '),
                 "path outcome counted started seconds passed failed error skipped "
                 "retried groups test message place other_facets");
        QCOMPARE(sheet.column("path").size(), 201);
        QCOMPARE(sheet.column("outcome").count("crashed"), 21);
        QCOMPARE(sheet.column("counted").count("false"), 1);
        QCOMPARE(sheet.column("facet:variant").count("ptds"), 100);
        const Snapshot& snapshot = exampleSnapshot();
        QCOMPARE(sheet.column("groups").filter(qs(snapshot.collection()[snapshot.groups()[0].group].id)).size(), 16);
        QCOMPARE(sheetBy({examplePath(), "--where", "variant=ptds"}).column("facet:variant"), QStringList(100, "ptds"));
    }

    void ratesAreThoseOfTheJson_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("titles");
        QTest::newRow("tests")
            << "tests"
            << "name health hits of rate low high estimated crashed failed error skipped runs groups";
        QTest::newRow("groups") << "groups"
                                << "id kind title status known hits of rate low high estimated occurrences tests test "
                                   "first_run first_seen last_run last_seen message place signature";
    }

    void ratesAreThoseOfTheJson() {
        QFETCH(QString, table);
        QFETCH(QString, titles);
        const ParsedSheet sheet = sheetBy({examplePath(), "--table", table.toStdString()});
        QCOMPARE(sheet.faults, QStringList());
        QCOMPARE(sheet.titles().join(' '), titles);
        const QJsonArray list =
            runCli({"report", examplePath(), "--no-suspects", "--format", "json"}).json().value(table).toArray();
        const QString key = sheet.titles()[0];
        QCOMPARE(sheet.column(key).size(), list.size());
        for (qsizetype row = 0; row < list.size(); ++row) {
            QCOMPARE(sheet.column(key)[row], list[row][key].toString());
            const QJsonValue rate = list[row]["rate"];
            for (const char* part : {"hits", "of", "low", "high"}) {
                if (const QString cell = sheet.column(part)[row]; rate["of"] == 0 && cell != "0")
                    QCOMPARE(cell, "");
                else
                    QVERIFY2(std::abs(cell.toDouble() - rate[part].toDouble()) < 1e-4, qPrintable(cell));
            }
        }
    }

    void noCellBecomesAFormula() {
        const std::vector<std::pair<std::string, QString>> cases{
            {"=SUM(1,2)", "'=SUM(1,2)"},
            {"+1+1", "'+1+1"},
            {"-2+3", "'-2+3"},
            {"@SUM(A1)", "'@SUM(A1)"},
            {"＝1+1", "'＝1+1"},
            {"a;=1+1;b", "a;'=1+1;b"},
            {"a\t =1+1", "a\t '=1+1"},
            {"a;\"=1+1\"", "a;\"'=1+1\""},
            {"say \"a, b\" <i>x=-1", "say \"a, b\" <i>x=-1"},
            {"caf\xe9\x07\xe2\x80\xaez\xe2\x80\xac", "café\uFFFD\uFFFDz\uFFFD"}};
        const LogFolder folder;
        folder.write("flakescope.json", R"j({"version": 1, "facets": [{"name": "=a,b", "pattern": "^glaze (.*)"}],
            "results": [{"pattern": "^BAD (?P<test>.*) SINCE (?P<message>.*)", "status": "failed"}]})j");
        QStringList cells;
        for (const auto& [text, cell] : cases) {
            folder.write("=a\r\n=b,\"" + std::to_string(cells.size()) + ".log",
                         QByteArray("glaze %\nBAD % SINCE %\n").replace("%", text.c_str()).toStdString());
            cells << cell;
        }
        const ParsedSheet runs = sheetBy({folder.path()});
        QCOMPARE(runs.faults, QStringList());
        QCOMPARE(runs.column("path").at(0), "'=a\uFFFD\n'=b,\"0.log");
        for (const char* title : {"test", "message", "facet:=a,b"})
            QCOMPARE(runs.column(title), cells);
        for (const auto& [table, title] : {std::pair("tests", "name"), {"groups", "message"}}) {
            const ParsedSheet sheet = sheetBy({folder.path(), "--table", table});
            QCOMPARE(sheet.faults, QStringList());
            QVERIFY(std::ranges::is_permutation(sheet.column(title), cells));
        }
    }

    void aGroupHasItsStatus() {
        const LogFolder folder;
        folder.write("1.log", googleTestLog({"a.A:crash"}));
        folder.write("2.log", googleTestLog({"a.B:fail"}));
        const ParsedSheet unjudged = sheetBy({folder.path(), "--table", "groups"});
        QCOMPARE(unjudged.column("status"), QStringList(2, ""));
        const QString bug = "https://bugs.example/7?a=1&b=2";
        const QJsonObject entry{{"ids", QJsonArray{unjudged.column("id").at(0)}}, {"known", bug}};
        folder.write("flakescope.json",
                     QJsonDocument({{"version", 1}, {"groups", QJsonArray{entry}}}).toJson().toStdString());
        const ParsedSheet sheet = sheetBy({folder.path(), "--table", "groups"});
        QCOMPARE(sheet.column("status"), QStringList({"known", "new"}));
        QCOMPARE(sheet.column("known"), QStringList({bug, ""}));

        QCOMPARE(runCli({"report", folder.path(), "-o", m_out.path("out.html")}).status, 0);
        const ParsedPage page(m_out.path("out.html"));
        QCOMPARE(page.faults, QStringList());
        QCOMPARE(page.marked.at(0), "new");
        QCOMPARE(page.json["outward"][0].toString(), bug);
    }

    void facetsBeyondTheColumnsShareACell() {
        QJsonArray rules;
        std::string log;
        for (int i = 100; i < 302; ++i) {
            rules.append(QJsonObject{{"name", QString("f%1").arg(i)}, {"pattern", QString("^dial%1 (.*)").arg(i)}});
            log += "dial" + std::to_string(i) + " on\n";
        }
        const LogFolder folder;
        folder.write("flakescope.json", QJsonDocument({{"version", 1}, {"facets", rules}}).toJson().toStdString());
        folder.write("a.log", log + googleTestLog({"a.A"}));
        const ParsedSheet sheet = sheetBy({folder.path()});
        QCOMPARE(sheet.faults, QStringList());
        QCOMPARE(sheet.titles().filter("facet:").size(), 200);
        VERIFY_CONTAINS(sheet.column("other_facets").at(0), "f300=on\nf301=on");
    }

    void aWrongCallSaysWhy() {
        const std::string log = m_out.write("a.log", googleTestLog({"a.A:fail"}));
        QVERIFY(runCli({"report", log, "--format", "csv"}).out.startsWith("path,outcome,"));
        for (const auto& [result, why] :
             {std::pair(runCli({"report", log, "--table", "tests"}), "--format csv"),
              {runCli({"report", log, "--format", "csv", "--table", "x"}), "groups"},
              {runCli({"report", log, "--markdown-limit", "-1"}), "--markdown-limit"},
              {runCli({"repeat", "--timeout", "nan", "--", "true"}), "is no number"},
              {runCli({"explain", log, "--format", "csv"}), "csv not in"},
              {runCli({"explain", log, "-o", m_out.path("a.csv")}), "only report writes CSV"}}) {
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, why);
        }
    }
};

FLAKESCOPE_TEST(CsvReportTest)
#include "CsvReportTest.moc"
