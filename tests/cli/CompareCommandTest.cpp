#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QDir>
#include <QJsonArray>

using namespace flakescope::test;

class CompareCommandTest : public QObject {
    Q_OBJECT

    static std::string afterPath() { return sourcePath("resources/example-after"); }

private slots:
    void callsOneGroupGoneAndThreeStillThere() {
        const CliResult result = runCli({"compare", examplePath(), afterPath(), "--format", "json"});
        QCOMPARE(result.status, 0);
        const QJsonArray groups = result.json().value("groups").toArray();
        QCOMPARE(groups.size(), 4);
        for (const auto& entry : groups) {
            const QJsonObject group = entry.toObject();
            QCOMPARE(group["verdict"].toString(),
                     group["title"].toString().startsWith("SIGSEGV") ? "gone" : "still_there");
        }
        QCOMPARE(groups[0]["after"]["of"].toInt(), 97);
        QCOMPARE(groups[0]["clean_runs_needed"].toInt(), 39);
    }

    void tenRunsAreTooFew() {
        const LogFolder few;
        for (const QString& name : QDir(qs(afterPath())).entryList({"trial[1-5]_*"}))
            few.write(name.toStdString(), readFile(afterPath() + '/' + name.toStdString()));
        const CliResult result = runCli({"compare", examplePath(), few.path()});
        VERIFY_CONTAINS(result.out.simplified(), "Too few runs.");
        VERIFY_CONTAINS(result.out.simplified(), "It takes 39 clean runs");
    }

    void aCrashIsStillThereWhenOnlyOneSideHasItsStack() {
        const LogFolder folder;
        const std::string start = "[ RUN      ] Kiln.Fires\n";
        const std::string fault = start + "Program received signal SIGSEGV, Segmentation fault.\n";
        folder.write("silent/1.log", start + "Segmentation fault (core dumped)\n");
        folder.write("traced/1.log", fault + "#0  0x0000555555555131 in fire () at kiln.c:3\n");
        folder.write("other/1.log", fault + "#0  0x0000555555555131 in cool () at kiln.c:9\n");
        folder.write("aborted/1.log", start + "Aborted (core dumped)\n");
        folder.write("elsewhere/1.log", "[ RUN      ] Kiln.Cools\nSegmentation fault (core dumped)\n");
        const auto compared = [&](const char* before, const char* after) {
            const CliResult result = runCli({"compare", folder.path(before), folder.path(after), "--format", "json"});
            return result.out.count(R"("still_there")") - 1; // less the overall rate's
        };
        QCOMPARE(compared("traced", "silent"), 1);
        QCOMPARE(compared("silent", "traced"), 1);
        for (const char* another : {"other", "aborted", "elsewhere"})
            QCOMPARE(compared("traced", another), 0);
    }

    void comparesTwoValuesOfAFacet() {
        const CliResult result =
            runCli({"compare", examplePath(), "--facet", "variant=norm,ptds", "--format", "markdown"});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.out, "`variant=ptds`, 100 runs");
        VERIFY_CONTAINS(result.out, "**New.**");
    }

    void writesAPdf() {
        const LogFolder folder;
        QCOMPARE(runCli({"compare", examplePath(), afterPath(), "-o", folder.path("a.pdf")}).status, 0);
        QVERIFY(readFile(folder.path("a.pdf")).starts_with("%PDF"));
    }

    void refusesWrongCalls() {
        QCOMPARE(runCli({"compare", examplePath()}).status, 2);
        QCOMPARE(runCli({"compare", examplePath(), afterPath() + "/missing"}).status, 2);
        for (const char* facet : {"variant", "variant=norm", "variant=norm,norm", "colour=a,b"})
            QCOMPARE(runCli({"compare", examplePath(), "--facet", facet}).status, 2);
        VERIFY_CONTAINS(runCli({"compare", examplePath(), "--facet", "variant=norm,x"}).err, "there are norm, ptds");
    }
};

FLAKESCOPE_TEST(CompareCommandTest)
#include "CompareCommandTest.moc"
