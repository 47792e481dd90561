// A history says what its logs said.

#include "history/Excerpting.h"
#include "history/Prune.h"
#include "logdiff/LogDiff.h"
#include "report/SummaryReport.h"
#include "search/Search.h"
#include "snapshot/Survey.h"
#include "suspects/Suspects.h"
#include "tests/history/Recorded.h"
#include "tests/support/Digest.h"
#include "tests/support/Packing.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <fmt/core.h>

#include <random>

using namespace flakescope;
using namespace flakescope::test;

class HistoryTest : public QObject {
    Q_OBJECT

    static inline const std::string kPass = googleTestLog({"a.One", "a.Two"});
    static inline const std::string kCrash = googleTestLog({"a.One", "a.Two:crash"});

    /// Outcomes, facets, groups, rates and suspects other than lines and onsets, in no order of runs.
    static QStringList conclusionsOf(const Snapshot& snapshot) {
        QStringList facts;
        for (const AnalysedRun& run : snapshot.collection().runs) {
            facts << qs(fmt::format("{} {} {} {} {}", run.path, nameOf(run.outcome), run.isCounted(),
                                    run.facet(facets::kNumber), run.facet(facets::kVariant)));
        }
        for (const TestTally& test : snapshot.tests())
            facts << qs(test.name + ' ' + rateText(test.rate));
        const Suspects suspects = findSuspects(snapshot);
        for (const GroupTally& tally : snapshot.groups()) {
            const Group& group = snapshot.collection()[tally.group];
            facts << qs(group.id + ' ' + group.title + ' ' + rateText(tally.rate));
            for (const Suspect& suspect : suspectsOf(snapshot, &suspects, tally)->suspects) {
                if (suspect.kind == SuspectKind::EarlierTest)
                    facts << qs("polluter " + suspect.value + ' ' + rateText(suspect.with) + rateText(suspect.without));
            }
        }
        return facts;
    }

    /// All that digest() leaves out, but for stacks and quoted lines.
    static QStringList detailsOf(const AnalysedRun& run) {
        const Timestamp start = run.loggedStart.value_or(Timestamp());
        QStringList facts{qs(fmt::format("{} {} {} {} {} {} {} {} {} {}", run.firstLine, run.lastLine, run.isCutShort,
                                         run.reportsNamePasses, run.outcomeAt.artifact.value(), run.command,
                                         join({run.formats.begin(), run.formats.end()}, ","), readableText(start),
                                         run.duration.value_or(Duration(-1)).count(),
                                         run.exclusion ? reasonFor(*run.exclusion) : ""))};
        for (const auto& artifact : run.artifacts)
            facts << qs(fmt::format("{} {}", artifact->path, artifact->lineCount));
        for (const SessionInfo& one : run.sessions)
            facts << qs(
                fmt::format("{} {} {} {}", one.namesPasses, one.parallel, one.artifact.value(), one.isReportFile));
        for (const TestResult& one : run.results)
            facts << qs(fmt::format("{} {} {}", one.statusLine, one.millis, one.artifact.value()));
        for (const TestName test : run.retried)
            facts << qs(test);
        for (const auto& [name, value] : run.facets)
            facts << qs(fmt::format("{}={}", name, value));
        for (const Incident& one : run.incidents) {
            facts << qs(fmt::format("{} {} {} {} {} {} {} {} {}", one.firstLine, one.sessionLine, one.artifact.value(),
                                    one.test.text(), one.testInferred, one.retried, nameOf(one.errorKind),
                                    one.isUncaught, one.command));
        }
        return facts;
    }

    /// A victim that crashes after its polluter, a test that fails now and then, silent logs, and many equal ones.
    static std::vector<std::string> writeTrials(const LogFolder& folder, std::mt19937& random) {
        std::vector<std::string> files;
        for (int i = 1; i <= 70; ++i) {
            const bool isPolluted = random() % 3 == 0;
            const std::string log =
                googleTestLog({isPolluted ? "a.Pollutes" : "a.Clean", random() % 8 == 0 ? "a.Flaky:fail" : "a.Flaky",
                               isPolluted ? "a.Victim:crash" : "a.Victim", "a.Last"});
            files.push_back(folder.write(fmt::format("logs/trial{}_{}.log", (i + 1) / 2, i % 2 ? "norm" : "ptds"),
                                         i % 17 ? log : ""));
        }
        return files;
    }

private slots:
    void keepsAllOfARun_data() {
        QTest::addColumn<QString>("samples");
        QTest::addColumn<bool>("splits");
        for (const char* const name : {"native", "python", "report-files", "errors", "traced", "repeat", "edge-cases"})
            QTest::newRow(name) << name << false;
        QTest::newRow("split") << "runners" << true;
    }
    void keepsAllOfARun() {
        QFETCH(QString, samples);
        QFETCH(bool, splits);
        const LogFolder folder;
        const auto logs = load({sourcePath("tests/samples/" + samples.toStdString())}, {.splitSessions = splits});
        QVERIFY(record(folder.path("h"), *logs, logs->inOrder));
        const auto kept = load({folder.path("h")}, {});
        QVERIFY(!logs->runs.empty());
        QCOMPARE(kept->runs.size(), logs->runs.size());
        for (size_t i = 0; i < logs->runs.size(); ++i) {
            const AnalysedRun& was = logs->runs[i];
            const AnalysedRun& is = kept->runs[i];
            QCOMPARE(qs(is.path), qs(was.path));
            QCOMPARE(digest(is), digest(was));
            QCOMPARE(detailsOf(is), detailsOf(was));
            QVERIFY(is.lastLines == was.lastLines);
            const auto rest = [](const Incident& one) {
                return std::tie(one.kind, one.signal, one.faultAddress, one.message, one.stacks, one.loggedStacks,
                                one.leadUp, one.place);
            };
            QVERIFY2(std::ranges::equal(is.incidents, was.incidents, {}, rest, rest), was.path.c_str());
        }
    }

    void shardsMergeInAnyOrder_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 3; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void shardsMergeInAnyOrder() {
        QFETCH(int, seed);
        std::mt19937 random(static_cast<unsigned>(seed));
        const LogFolder folder;
        const std::vector<std::string> files = writeTrials(folder, random);
        const QStringList expected = conclusionsOf(snapshotOf({folder.path("logs")}));
        QVERIFY(!expected.filter("polluter a.Pollutes").isEmpty());

        // Each shard has copies, and some logs are in two shards.
        std::vector<std::string> shards(2 + random() % 4);
        for (const std::string& file : files) {
            for (size_t copies = 1 + random() % 2; copies > 0; --copies)
                folder.write(fmt::format("{}/{}", random() % shards.size(), baseName(file)), readFile(file));
        }
        for (size_t i = 0; i < shards.size(); ++i) {
            shards[i] = folder.path(fmt::format("{}.flakescope", i));
            recordPaths(shards[i], {folder.path(std::to_string(i))});
            std::filesystem::remove_all(folder.path(std::to_string(i)));
        }
        const std::string whole = folder.path("whole.flakescope");
        QCOMPARE(recordPaths(whole, {folder.path("logs")}).added, files.size());
        QCOMPARE(recordPaths(whole, {folder.path("logs")}).known, files.size());
        QCOMPARE(conclusionsOf(snapshotOf({shards[0], folder.path("logs"), whole})), expected);
        std::filesystem::remove_all(folder.path("logs"));
        QCOMPARE(conclusionsOf(snapshotOf({whole})), expected);

        std::ranges::shuffle(shards, random);
        QCOMPARE(conclusionsOf(snapshotOf(shards)), expected);
        for (const std::string& shard : shards)
            recordPaths(shards[0], {shard});
        QCOMPARE(conclusionsOf(snapshotOf({shards[0]})), expected);
        QCOMPARE(recordPaths(shards[0], {whole}).added, 0U);
        const std::string excerpts = "SELECT path, text FROM excerpts JOIN runs ON id = run ORDER BY 1, 2";
        QCOMPARE(runSql(shards[0], excerpts), runSql(whole, excerpts));
    }

    void equalLogsOfDifferentJobsCountApart() {
        const LogFolder folder;
        const std::string history = folder.path("h");
        folder.write("builds/1/test.log", kPass);
        folder.write("builds/2/test.log", kPass);
        QCOMPARE(recordPaths(history, {folder.path("builds/1")}).added, 1U);
        QCOMPARE(recordPaths(history, {folder.path("builds")}).added, 1U);
        std::filesystem::remove_all(folder.path("builds"));
        folder.write("builds/2/test.log.gz", compressed("gzip", kPass));
        folder.write("builds/3/test.log", kPass);
        const Recording later = recordPaths(history, {folder.path("builds")});
        QCOMPARE(later.added, 1U);
        QCOMPARE(later.takenForKnown, 1U);
        QCOMPARE(recordPaths(history, {folder.write("above/builds/3/test.log", kPass)}).added, 0U);
        QCOMPARE(recordPaths(history, {folder.path("above")}).added, 0U);
        QCOMPARE(countRuns({history}), 3U);
    }

    void nightsGoByTheirFacetsAndTimes() {
        const LogFolder folder;
        const std::string history = folder.path("h");
        for (const std::string night : {"3", "1", "2"}) {
            setFileTime(folder.write(night + "/test.log", kPass), "2031-05-0" + night + "T04:00:00");
            QCOMPARE(recordPaths(history, {folder.path(night)}, {{"build", night}}).added, 1U);
        }
        QCOMPARE(recordPaths(history, {folder.path("1")}, {{"build", "4"}}).added, 0U); // the very same file
        const auto all = load({history}, {});
        QVERIFY(all->hasTimes);
        QStringList nights;
        for (const RunId id : all->inOrder)
            nights << qs(fmt::format("{} {} {}", (*all)[id].path, (*all)[id].facet("build"), (*all)[id].facets.size()));
        QCOMPARE(nights, (QStringList{"test.log@2031-05-01T04:00:00 1 1", "test.log@2031-05-02T04:00:00 2 1",
                                      "test.log@2031-05-03T04:00:00 3 1"}));
        QCOMPARE(qs(load({history + "/test.log@2031-05-02T04:00:00"}, {})->runs.at(0).facet("build")), "2");
        VERIFY_CONTAINS(problemsOf({history + "/other.log"}), "holds no run other.log");

        const auto both = load({history, folder.path("2")}, {});
        QCOMPARE(both->runs.size(), 3U);
        QVERIFY(!both->runs[0].isRecorded());
        QCOMPARE(qs(both->runs[0].facet("build")), "2");
        QCOMPARE(load({folder.path("2")}, {}, {}, nullptr, both.get())->runs[0].facets.size(), 0U);
        QVERIFY(record(folder.path("other"), *both, both->inOrder));
        const std::string marks = "SELECT hex(identity) FROM runs ORDER BY 1";
        QCOMPARE(runSql(folder.path("other"), marks), runSql(history, marks));
    }

    void aTellingLogIsKnownUnderAnyName() {
        const LogFolder folder;
        const std::string log = xmlReport("a", {"one"}, "timestamp=\"2031-05-06T07:08:09\"");
        QCOMPARE(recordPaths(folder.path("h"), {folder.write("a/one.xml", log)}).added, 1U);
        const Recording again = recordPaths(folder.path("h"), {folder.write("b/two.xml", log)}, {{"build", "2"}});
        QCOMPARE(again.known, 1U);
        QCOMPARE(again.takenForKnown, 0U);
    }

    void aHistoryInAFolderIsNoLog() {
        const LogFolder folder;
        folder.write("logs/a.log", kCrash);
        recordPaths(folder.path("logs/h.flakescope"), {folder.write("b.log", kPass)});
        folder.write("logs/h.flakescope-journal", "");
        QCOMPARE(countRuns({folder.path("logs")}), 1U);
        QCOMPARE(problemsOf({folder.path("logs")}), "");

        const std::string bytes = readFile(folder.path("logs/h.flakescope"));
        folder.write("logs/plain.db", bytes);
        folder.write("logs/plain.db-journal", "");
        QCOMPARE(countRuns({folder.path("logs")}), 1U);
        VERIFY_CONTAINS(problemsOf({folder.path("logs")}), "plain.db: skipped: it is a history");
        VERIFY_CONTAINS(problemsOf({folder.write("h.flakescope.gz", compressed("gzip", bytes))}), "unpacked");
        folder.write("shards/1.flakescope", bytes);
        VERIFY_CONTAINS(problemsOf({folder.path("shards")}), "name that: " + qs(folder.path("shards/1.flakescope")));
    }

    void leavesOutLogsThatAreOpenOrChanged() {
        const LogFolder folder;
        folder.write("logs/done.log", kPass);
        folder.write("logs/grows.log", kPass);
        QFile open(qs(folder.write("logs/open.log", kPass)));
        QVERIFY(open.open(QIODevice::Append));
        const auto logs = load({folder.path("logs")}, {});
        folder.write("logs/grows.log", kPass + kCrash);
        const Recording done = record(folder.path("h"), *logs, logs->inOrder).value_or(Recording());
        QCOMPARE(done.added, 1U);
        QVERIFY(done.lost == std::vector{RunId(1)});
        QVERIFY(done.unfinished == std::vector{RunId(2)});
    }

    void showsAndSearchesTheExcerpts() {
        const LogFolder folder;
        std::string chatter;
        for (int line = 1; line <= 9000; ++line)
            chatter += fmt::format("\x1b[1mchatter\x1b[0m {}\n", line);
        folder.write("logs/bad.log", chatter + std::string(3000, 'x') + " the end\n" + kCrash);
        folder.write("logs/good.log", chatter + kPass);
        recordPaths(folder.path("h"), {folder.path("logs")});
        std::filesystem::remove_all(folder.path("logs"));
        const auto all = load({folder.path("h")}, {});

        const LogText bad(*all->runs[0].artifacts[0]);
        QCOMPARE(bad.lineCount(), 9006U);
        QCOMPARE(qs(bad.line(all->runs[0].incidents.at(0).line)), "Segmentation fault (core dumped)");
        QCOMPARE(qs(bad.line(8990)), "chatter 8990");
        QVERIFY(bad.line(9001).ends_with("x the end") && bad.line(9001).size() < kExcerptLineBytes + 10);
        QCOMPARE(qs(bad.line(100)), "");
        VERIFY_CONTAINS(qs(bad.note()), "of this log's 9,006 lines");
        VERIFY_CONTAINS(qs(LogText(*all->runs[1].artifacts[0]).note()), "has none of");

        const Query query("chatter 8990", Query::Syntax::Plain);
        QCOMPARE(searchLog(bad, query), std::vector<LineNumber>{8990});
        std::vector<RunId> unread;
        const std::vector<RunHits> hits = searchLogs(*all, all->inOrder, query, {}, &unread);
        QCOMPARE(hits.size(), 1U);
        QCOMPARE(hits[0].first.line, 8990U);
        QCOMPARE(unread.size(), 2U);
        QVERIFY(comparableRuns({*all, RunId(0)}, *all, all->inOrder).empty());

        // Another run now has its row.
        pruneHistory(folder.path("h"), Time::max());
        recordPaths(folder.path("h"), {folder.write("other.log", kCrash)});
        QCOMPARE(LogText(*all->runs[0].artifacts[0]).lineCount(), 0U);
    }

    void eachOfManyFailuresKeepsItsLine() {
        std::vector<std::string> tests(300);
        for (size_t i = 0; i < tests.size(); ++i)
            tests[i] = fmt::format("a.T{}:fail", i);
        const LogFolder folder;
        recordPaths(folder.path("h"), {folder.write("a.log", googleTestLog(tests))});
        const auto all = load({folder.path("h")}, {});
        const LogText log(*all->runs[0].artifacts[0]);
        QCOMPARE(log.keptLines().size(), kExcerptLinesPerRun);
        QCOMPARE(std::ranges::count_if(all->runs[0].incidents,
                                       [&](const Incident& one) { return !log.line(one.line).empty(); }),
                 300);
    }

    void saysThatLinesWereNotSearched() {
        const LogFolder folder;
        std::mt19937 random(1);
        writeTrials(folder, random);
        recordPaths(folder.path("h"), {folder.path("logs")});
        const std::vector<std::string> caveats = caveatsOf(findSuspects(snapshotOf({folder.path("h")})));
        QCOMPARE(caveats.size(), 1U);
        VERIFY_CONTAINS(qs(caveats[0]), "A history keeps few lines");

        for (int i = 0; i < 60; ++i)
            folder.write(fmt::format("even/{}.log", i), (i % 3 == 0 ? kCrash : kPass) + std::to_string(i));
        recordPaths(folder.path("g"), {folder.path("even")});
        for (const bool isPaged : {false, true}) {
            const auto textOf = [&](const char* path) {
                const Snapshot snapshot = snapshotOf({folder.path(path)});
                const Suspects suspects = findSuspects(snapshot);
                return qs(toText(summaryDocument({snapshot, &suspects}, {.isPaged = isPaged}), false));
            };
            VERIFY_CONTAINS(textOf("even"), "log line");
            VERIFY_CONTAINS(textOf("g"), "in what could be searched");
            QVERIFY(!textOf("g").contains("log line"));
        }
    }

    void keepsTheFoldersRules() {
        const LogFolder folder;
        folder.write("logs/a.log", kCrash);
        const std::string id = load({folder.path("logs")}, {})->grouping.groups.at(0).id;
        const auto nameIt = [&](const std::string& name, const std::string& history, std::string_view time) {
            setFileTime(folder.write("logs/flakescope.json", rulesText({{.ids = {id}, .name = name}})), time);
            recordPaths(folder.path(history), {folder.path("logs")});
        };
        const auto titleIn = [&](const std::string& history, const LoadOptions& options = {}) {
            return qs(load({folder.path(history)}, options)->grouping.groups.at(0).title);
        };
        nameIt("Old name", "old", "2031-01-01T00:00:00");
        nameIt("New name", "new", "2031-02-01T00:00:00");
        std::filesystem::remove_all(folder.path("logs"));
        QCOMPARE(titleIn("old"), "Old name");
        QCOMPARE(titleIn("old", {.rules = {.groups = {{.ids = {id}, .name = "Mine"}}}}), "Mine");
        recordPaths(folder.path("new"), {folder.path("old")});
        recordPaths(folder.path("old"), {folder.path("new")});
        QCOMPARE(titleIn("new"), "New name");
        QCOMPARE(titleIn("old"), "New name");
    }

    void aWatchedHistoryDiffersOnlyWhenItChanges() {
        const LogFolder folder;
        recordPaths(folder.path("h"), {folder.write("a.log", kCrash)});
        setFileTime(folder.path("h"), "2021-01-01T00:00:00");
        const auto all = load({folder.path("h")}, {});
        QVERIFY(!survey(*all, {}, {}).differs);
        recordPaths(folder.path("h"), {folder.write("b.log", kPass)});
        QVERIFY(survey(*all, {}, {}).differs);
        QCOMPARE(load({folder.path("h")}, {}, {}, nullptr, all.get())->runs.size(), 2U);
    }

    void pruningGivesTheSpaceBack() {
        const LogFolder folder;
        for (int i = 0; i < 200; ++i)
            folder.write(fmt::format("logs/2031-05-{:02}/{}.log", 1 + i / 20, i), kCrash);
        recordPaths(folder.path("h"), {folder.path("logs")});
        const Pruning done = pruneHistory(folder.path("h"), makeTime(2031, 5, 10, 0, 0, 0).value_or(Time()));
        QCOMPARE(done.removed, 180U);
        QCOMPARE(done.kept, 20U);
        QVERIFY(done.bytesAfter < done.bytesBefore);
        QCOMPARE(done.bytesAfter, std::filesystem::file_size(folder.path("h")));
        QCOMPARE(runSql(folder.path("h"), "PRAGMA freelist_count; PRAGMA foreign_key_check"), QStringList{"0"});
        QCOMPARE(snapshotOf({folder.path("h")}).summary().count(Outcome::Crashed), 20U);
    }
};

FLAKESCOPE_TEST(HistoryTest)
#include "HistoryTest.moc"
