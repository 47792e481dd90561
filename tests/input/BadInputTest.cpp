#ifndef Q_MOC_RUN // it cannot read the C++20 headers that come before Qt's
#include "input/LogFiles.h"
#include "search/LogText.h"
#endif
#include "run/Limits.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Packing.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <fmt/format.h>

#include <filesystem>
#include <sys/stat.h>

using namespace flakescope;
using namespace flakescope::test;
using namespace std::string_literals;

namespace {

const std::string kGood = googleTestLog({"a.B"});
const std::string kFatal = "Fatal Python error: Segmentation fault\n\n";
const std::string kThread = "Current thread 0x01 (most recent call first):\n";
const std::string kFrame = "  File \"kiln.py\", line 4 in heat\n";
const std::string kFailedCase = "<testsuite><testcase name='a'><failure message='cold'/></testcase>";

/// `text` so many times, with the count in place of each {0}.
std::string repeated(const std::string& text, size_t times) {
    std::string all;
    for (size_t i = 1; i <= times; ++i)
        fmt::format_to(std::back_inserter(all), fmt::runtime(text), i);
    return all;
}

QString problemsOf(const Snapshot& snapshot) {
    std::string text;
    for (const Problem& problem : snapshot.collection().problems)
        text += problem.path + ": " + problem.message + '\n';
    return qs(text);
}

using MakeLog = std::string (*)();

} // namespace

Q_DECLARE_METATYPE(MakeLog)

class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNoLogIsSkipped() {
        const LogFolder folder;
        folder.write("good.log", kGood);
        folder.write("core.41", "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\4\0"s + kFatal);
        std::filesystem::create_directory_symlink(".", folder.path("again"));
        std::filesystem::create_symlink("loop", folder.path("loop"));
        std::filesystem::create_symlink("nothing", folder.path("dangling"));
        QCOMPARE(::mkfifo(folder.path("fifo").c_str(), 0600), 0);
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.collection().runs.size(), 1U);
        QCOMPARE(runAt(snapshot, "good.log").outcome, Outcome::Passed);
        for (const char* problem :
             {"core.41: skipped: not a text file (a core dump)", "fifo: skipped: not a regular file",
              "loop: cannot be opened", "dangling: cannot be opened"})
            QVERIFY2(problemsOf(snapshot).contains(problem), problem);
        QCOMPARE(snapshot.collection().problems.size(), 4U);
        // Nobody writes to it, which must not block.
        QCOMPARE(runAt(snapshotOf({folder.path("fifo")}), "fifo").outcome, Outcome::Unknown);
    }

    void aFileMayShrinkOrVanishWhileItIsRead() {
        const LogFolder folder;
        const std::string file = folder.write("a.log", kGood + repeated("line {0}\n", 100'000));
        const Grammar grammar(defaultRules());
        LogParser parser(grammar, std::make_shared<NamePool>());
        AssembledLog parsed;
        visitLogs(file, {[&](const OpenLog& log) {
                      std::filesystem::resize_file(file, 10);
                      std::filesystem::remove(file);
                      parsed = parser.parse(log.text);
                      return Visit::Continue;
                  }});
        QCOMPARE(parsed.runs.at(0).counts.passed, 1U);
        QVERIFY(parsed.lineCount < 100'000);
    }

    void aFileMayShrinkOrVanishWhileItIsShown() {
        const LogFolder folder;
        const std::string file = folder.write("a.log", repeated("line {0}\n", 100'000));
        const Snapshot snapshot = folder.snapshot();
        const Artifact& source = *runAt(snapshot, "a.log").artifacts[0];
        const LogText open(source);
        QCOMPARE(qs(open.line(50'000)), "line 50000");
        std::filesystem::resize_file(file, 14);
        QCOMPARE(qs(open.line(90'000)), "");
        const LogText shrunk(source);
        QCOMPARE(shrunk.lineCount(), 2U);
        QVERIFY(contains(shrunk.note(), "has changed"));
        std::filesystem::remove(file);
        QCOMPARE(qs(shrunk.line(2)), "line 2");
        const LogText gone(source);
        QCOMPARE(gone.lineCount(), 0U);
        QVERIFY(contains(gone.note(), "cannot be opened"));
    }

    void aLimitSaysSoAndKeepsWhatWasRead_data() {
        QTest::addColumn<MakeLog>("makeLog");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* problem, Outcome outcome, MakeLog makeLog) {
            QTest::newRow(problem) << makeLog << problem << qs(nameOf(outcome));
        };
        using namespace limits;
        row("line longer", Outcome::Crashed, [] { return std::string(3 * kLineBytes, '.') + kFatal; });
        row("frames in one stack", Outcome::Crashed,
            [] { return kFatal + kThread + repeated(kFrame, kFramesPerStack + 1); });
        row("stacks in one report", Outcome::Crashed, [] {
            return kFatal + repeated("Thread 0x{0} (most recent call first):\n" + kFrame, kStacksPerIncident + 1);
        });
        row("frames;", Outcome::Crashed,
            [] { return repeated(kFatal + kThread + repeated(kFrame, 2000), kFramesPerLog / 2000 + 1); });
        row("10,000 crashes", Outcome::Crashed, [] { return repeated(kFatal + kThread + kFrame, kCrashesPerLog + 1); });
        row("announces more than", Outcome::Crashed,
            [] { return repeated("Fatal Python error: Aborted\n", kCrashesRead + 2); });
        row("failures", Outcome::Failed, [] {
            return repeated("[ RUN      ] a.B{0}\na.cc:7: Failure\ncold\n[  FAILED  ] a.B{0} (1 ms)\n",
                            kFailuresPerLog + 1);
        });
        row("sessions", Outcome::Crashed,
            [] { return repeated("=== test session starts ===\n", kSessionsPerLog + 1) + kFatal; });
        row("tagged processes", Outcome::Crashed,
            [] { return repeated("[rank{0}]: [ RUN      ] a.B\n", kStreamsPerLog + 1) + kFatal; });
        row("facet values", Outcome::Incomplete, [] { // and so a log that lost something does not pass
            return "<testsuite><testcase name='a'/>" + repeated("<testsuite hostname='h{0}'/>", kFacetsPerLog + 1) +
                   "</testsuite>";
        });
        row("more XML", Outcome::Failed, [] { return kFailedCase + "<!--" + std::string(kXmlTags, '='); });
        row("nests its elements", Outcome::Failed, [] { return kFailedCase + repeated("<testsuite>", kXmlDepth + 1); });
        row("not well-formed", Outcome::Failed, [] { return kFailedCase + "<testcase na"; });
    }

    void aLimitSaysSoAndKeepsWhatWasRead() {
        QFETCH(const MakeLog, makeLog);
        QFETCH(const QString, problem);
        QFETCH(const QString, outcome);
        const LogFolder folder;
        folder.write("good.log", kGood);
        folder.write("bad.log", makeLog());
        const Snapshot snapshot = folder.snapshot();
        QVERIFY2(problemsOf(snapshot).contains(problem), qPrintable(problemsOf(snapshot)));
        QCOMPARE(qs(nameOf(runAt(snapshot, "bad.log").outcome)), outcome);
        QCOMPARE(runAt(snapshot, "good.log").outcome, Outcome::Passed);
    }

    void aHugeTracebackKeepsItsInnerFramesAndSparesTheRest() {
        const Run run = parseLog("[ RUN      ] a.B\nTraceback (most recent call last):\n" +
                                 repeated("  File \"kiln.py\", line 4, in heat{0}\n", limits::kFramesPerLog + 1) +
                                 "RecursionError: too deep\n[  FAILED  ] a.B (1 ms)\n" + kFatal + kThread + kFrame);
        QCOMPARE(run.incidents.size(), 2U);
        QCOMPARE(qs(run.incidents[0].stacks.at(0).frames.at(0).function), "heat200001");
        QVERIFY(run.incidents[1].hasFrames());
    }

    void aLineThatIsShownInPartSaysSo() {
        const LogFolder folder;
        folder.write("a.log", "first\n" + std::string(5000, 'x') + '\n' + repeated("step {0}\r", 1000) + "done\n");
        const Snapshot snapshot = folder.snapshot();
        const LogText text(*runAt(snapshot, "a.log").artifacts[0]);
        QVERIFY(text.line(2).ends_with("x…"));
        QVERIFY(text.line(3).starts_with("…") && text.line(3).ends_with("step 1000 ↵ done"));
    }

    void aBombIsCutOff() {
        const std::string piece = compressed("zstd", std::string(16 << 20, 'x'));
        std::string bomb = compressed("zstd", kGood);
        for (uint64_t size = 0; size <= limits::kArchiveBytes; size += 16 << 20)
            bomb += piece;
        const LogFolder folder;
        folder.write("bomb", bomb);
        const Snapshot snapshot = folder.snapshot();
        QVERIFY(problemsOf(snapshot).contains("expands beyond the limit"));
        QCOMPARE(runAt(snapshot, "bomb").counts.passed, 1U);
        QCOMPARE(runAt(snapshot, "bomb").outcome, Outcome::Incomplete);
    }
};

FLAKESCOPE_TEST(BadInputTest)
#include "BadInputTest.moc"
