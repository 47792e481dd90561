// Every export holds what explains an incident, names the file that it stands in, and says what it leaves out.

#include "compare/BacktraceDiff.h"
#include "report/JsonReport.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace flakescope;
using namespace flakescope::test;

class EvidenceTest : public QObject {
    Q_OBJECT

    static Snapshot snapshotOfLog(const std::string& log) {
        const LogFolder folder;
        folder.write("a.log", log);
        return folder.snapshot();
    }

    static QStringList exportsOf(const Snapshot& snapshot) {
        const Document document = summaryDocument({snapshot});
        return {qs(toText(document)), qs(toMarkdown(document)), qs(summaryJson({snapshot}))};
    }

    static QJsonValue jsonOf(const Snapshot& snapshot) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(summaryJson({snapshot}))).object();
    }

private slots:
    void saysWhoTouchedTheMemory_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("label");
        QTest::newRow("ASan") << "asan-use-after-free.log" << "freed by thread";
        QTest::newRow("TSan") << "tsan-race.log" << "Previous ";
        QTest::newRow("Valgrind") << "valgrind-invalid-read.log" << "Block was alloc";
    }

    void saysWhoTouchedTheMemory() {
        QFETCH(const QString, sample);
        QFETCH(const QString, label);
        const Snapshot snapshot = snapshotOf({sourcePath("tests/samples/native/" + sample.toStdString())});
        const std::vector<Stack>& stacks = snapshot.collection().runs[0].incidents.at(0).stacks;
        const auto related =
            std::ranges::find_if(stacks, [&](const Stack& one) { return qs(one.label).contains(label); });
        QVERIFY(related != stacks.end());
        for (const QString& text : exportsOf(snapshot)) {
            VERIFY_CONTAINS(text, label);
            VERIFY_CONTAINS(text.mid(text.indexOf(label)), qs(related->frames.at(1).function));
        }
    }

    void aStackCallsAStringAString() {
        const Snapshot snapshot = snapshotOfLog(
            "==7==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000000\n"
            "    #0 0x401136 in fire(std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> > const&) /k/kiln.cc:3\n"
            "    #1 0x401236 in load(std::__1::basic_string<char, std::__1::char_traits<char>, std::__1::allocator<char>>) /k/kiln.cc:9\n");
        const QStringList exports = exportsOf(snapshot);
        VERIFY_CONTAINS(exports[0], "fire(std::string const&)  /k/kiln.cc:3");
        VERIFY_CONTAINS(exports[0], "load(std::string)  /k/kiln.cc:9");
        VERIFY_CONTAINS(exports[2], "fire(std::__cxx11::basic_string<");
    }

    void leavesOutThreadsThatOnlyExisted() {
        for (const QString& text : exportsOf(snapshotOfLog(
                 "Fatal Python error: Segmentation fault\n\nThread 0x00007f02 (most recent call first):\n"
                 "  File \"/src/io.py\", line 3 in idle_worker\n\nCurrent thread 0x00007f01 (most recent call first):\n"
                 "  File \"/src/io.py\", line 8 in read_cell\n")))
            QVERIFY(text.contains("read_cell") && !text.contains("idle_worker"));
    }

    void saysWhereAnExpectationFailed() {
        const Snapshot snapshot = snapshotOfLog(googleTestLog({"a.Fails:fail"}));
        const QStringList exports = exportsOf(snapshot);
        VERIFY_CONTAINS(exports[0], "Failed at kiln.cc:7");
        VERIFY_CONTAINS(exports[1], "Failed at `kiln.cc:7`");
        QCOMPARE(jsonOf(snapshot)["runs"][0]["failures"][0]["place"].toObject(),
                 (QJsonObject{{"file", "kiln.cc"}, {"line", 7}}));
    }

    void listsAFewOccurrencesAndCountsTheRest() {
        const QString text = exportsOf(exampleSnapshot())[0];
        VERIFY_CONTAINS(text, " and 13 more places.");
        QCOMPARE(jsonOf(exampleSnapshot())["groups"][0]["occurrences"].toArray().size(), 16);
    }

    void aBugReportTellsTheWholeStory() {
        const Snapshot& snapshot = exampleSnapshot();
        const Suspects suspects = findSuspects(snapshot);
        const QString text = qs(toMarkdown(groupDocument({snapshot, &suspects}, snapshot.groups()[0])));
        qsizetype at = 0;
        for (const char* part : {"SIGSEGV in ", "**16 of 196 runs", "**Suspect**", "**Test**", "Segmentation fault",
                                 "frames of the harness", "```sh\n", "Environment of all these runs"}) {
            VERIFY_CONTAINS(text.mid(at), part);
            at = text.indexOf(part, at);
        }
        QVERIFY(text.count('\n') < 90);
    }

    void aLongChainKeepsItsRootCause() {
        std::string log = "[INFO] Running a.OvenTest\n[ERROR] a.OvenTest.bakes -- Time elapsed: 0.1 s <<< ERROR!\n"
                          "a.OuterException: no\n\tat a.Oven.bake(Oven.java:1)\n";
        for (char link = '1'; link <= '6'; ++link)
            log +=
                std::string("Caused by: a.Link") + link + "Exception: no\n\tat a.Oven.step" + link + "(Oven.java:2)\n";
        const QString text = exportsOf(snapshotOfLog(log))[0];
        VERIFY_CONTAINS(text, "a.Oven.step6");
        VERIFY_CONTAINS(text, "Left out: 2 more stacks.");
    }

    void namesTheFileThatEvidenceStandsIn() {
        const LogFolder folder;
        folder.write("console.log", googleTestLog({"a.Passes", "a.Dies:crash"}));
        const std::string second = folder.write("shard.log", googleTestLog({"b.Fails:fail"}));
        const auto all = std::make_shared<Collection>(folder.snapshot().collection());
        AnalysedRun& run = all->runs.at(0);
        run.artifacts.push_back(all->runs.at(1).artifacts[0]);
        run.incidents.push_back(all->runs[1].incidents.at(0));
        run.incidents.back().artifact = ArtifactId(1);
        all->runs.pop_back();
        all->analyse();

        const Snapshot snapshot(all);
        const QString text = exportsOf(snapshot)[0];
        VERIFY_CONTAINS(text, "From shard.log, line 3");
        VERIFY_CONTAINS(text, "shard.log:3");
        const QJsonValue json = jsonOf(snapshot);
        QCOMPARE(json["runs"][0]["files"].toArray(), (QJsonArray{"console.log", "shard.log"}));
        QVERIFY(json["runs"][0]["crashes"][0]["file"].isUndefined());
        QCOMPARE(json["runs"][0]["failures"][0]["file"].toString(), "shard.log");
        QCOMPARE(json["groups"][1]["occurrences"][0].toObject(),
                 (QJsonObject{{"path", "console.log"}, {"line", 3}, {"file", "shard.log"}}));

        QCOMPARE(qs(sideAt(all, 5).place()), "console.log:5");
        QVERIFY(!sideAt(all, 3));
        QCOMPARE(qs(sideAt(all, 5, second).place()), "shard.log:3");
    }

    void givesTheZoneBesideTheStart() {
        const auto runStarted = [](const std::string& time) {
            return jsonOf(snapshotOfLog("# flakescope repeat: format 1\n# flakescope repeat: started " + time +
                                        "\n# flakescope repeat: ended after 1.0 s: exit status 0\n"))["runs"][0];
        };
        const QJsonValue zoned = runStarted("2031-05-06T07:08:09.123-0330");
        QCOMPARE(zoned["started"].toString(), "2031-05-06T07:08:09");
        QCOMPARE(zoned["utc_offset"].toString(), "-03:30");
        QCOMPARE(zoned["files"].toArray(), QJsonArray{"a.log"});
        QVERIFY(runStarted("2031-05-06T07:08:09")["utc_offset"].isUndefined());
    }
};

FLAKESCOPE_TEST(EvidenceTest)
#include "EvidenceTest.moc"
