// Facets and times from paths.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

#include <fmt/core.h>

using namespace flakescope;
using namespace flakescope::test;

namespace {

/// Writes a log under each path, and returns what `tell` says of the runs, in their order, each text once.
template <typename Tell>
QString describeRuns(const QStringList& paths, const Tell& tell) {
    const LogFolder folder;
    for (const QString& path : paths)
        folder.write(path.toStdString(), googleTestLog({"a.B"}));
    const Snapshot snapshot = folder.snapshot();
    QStringList texts;
    for (const RunId id : snapshot.runs())
        texts << qs(tell(snapshot.collection()[id]));
    texts.removeDuplicates();
    return texts.join(' ');
}

} // namespace

class NameFacetsTest : public QObject {
    Q_OBJECT

private slots:
    void aTrialsNameGivesNumberVariantAndTime() {
        const LogFolder folder;
        for (const char* name : {"trial17_norm_log_2026-01-23+153614.txt", "trial17_ptds_log_2026-01-23+153701.txt",
                                 "trial18_norm_log_2026-01-23+153755.txt", "trial18_ptds_log_2026-01-23+150000.txt"})
            folder.write(name, googleTestLog({"a.B"}));
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "trial17_norm_log_2026-01-23+153614.txt");
        QCOMPARE(run.facets, Facets({{"number", "17"}, {"variant", "norm"}}));
        QCOMPARE(qs(isoText(run.started.value_or(Timestamp()).clock)), "2026-01-23T15:36:14");
        QCOMPARE(qs(snapshot.collection()[snapshot.runs()[0]].path), "trial18_ptds_log_2026-01-23+150000.txt");
    }

    void foldersGiveFacetsToo() {
        const LogFolder folder;
        for (const char* name : {"nightly-690/gpu-a", "nightly-690/gpu-b", "nightly-691/gpu-a", "nightly-691/gpu-b"})
            folder.write(std::string(name) + "/console.log", googleTestLog({"a.B"}));
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, "nightly-690/gpu-a/console.log");
        QCOMPARE(run.facets, Facets({{"number", "690"}, {"variant", "gpu-a"}}));
        QVERIFY(!run.started);
    }

    void namesThatAllDifferAreNoVariant() {
        const LogFolder folder;
        for (const char* name : {"glaze.log", "probe.log", "cone.log"})
            folder.write(name, googleTestLog({"a.B"}));
        QVERIFY(folder.snapshot().collection().facets.empty());
    }

    void jobsKeepTheirWholeNames_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("jobs");
        for (const char* layout : {"2031-03-0%1/%2/console.log", "nightly-69%1/%2/console.log", "%2/run-%1.log",
                                   "trial%1_%2_log.txt", "%2_2031-03-0%1.log", "%2-run%1.log"}) {
            for (const char* jobs : {"linux-arm linux-x86 win-msvc", "clang-17 gcc-12 gcc-13", "py310 py311 py312",
                                     "aarch64 x86_64", "ubuntu-22.04 ubuntu-24.04"})
                QTest::addRow("%s: %s", layout, jobs) << layout << jobs;
        }
    }
    void jobsKeepTheirWholeNames() {
        QFETCH(const QString, layout);
        QFETCH(const QString, jobs);
        QStringList paths;
        for (const QString& job : jobs.split(' '))
            paths << layout.arg("1", job) << layout.arg("2", job);
        QCOMPARE(describeRuns(paths, [](const AnalysedRun& run) { return run.facet("variant"); }), jobs);
    }

    void piecesThatVaryFreelyAreAVariantEach() {
        QStringList paths;
        for (int run = 0; run < 8; ++run)
            paths << QString("trial%1_gpu%2_%3.log").arg(run / 4).arg(run / 2 % 2).arg(run % 2 ? "ptds" : "norm");
        QCOMPARE(describeRuns(paths,
                              [](const AnalysedRun& run) {
                                  return fmt::format("{},{}", run.facet("variant"), run.facet("variant2"));
                              }),
                 "gpu0,norm gpu0,ptds gpu1,norm gpu1,ptds");
    }

    void aNumberThatAllRunsDifferInHidesNoVariant() {
        QCOMPARE(describeRuns({"run-1_8371_a.log", "run-1_977_b.log", "run-2_52_a.log", "run-2_611_b.log"},
                              [](const AnalysedRun& run) {
                                  return fmt::format("{}{}", run.facet("number"), run.facet("variant"));
                              }),
                 "1b 1a 2a 2b");
    }

    void aNameKeepsItsZone_data() {
        QTest::addColumn<QString>("shown");
        QTest::newRow("a_20310506T070809Z.log") << "2031-05-06 07:08:09 +00:00";
        QTest::newRow("a_2031-05-06_0708_UTC.log") << "2031-05-06 07:08:00 +00:00";
        QTest::newRow("a_20310506T070809-0800.log") << "2031-05-06 07:08:09 -08:00";
        QTest::newRow("2031-05-06T07:08:09+05:30/a.log") << "2031-05-06 07:08:09 +05:30";
        QTest::newRow("a_2031-05-06_070809-0100.log") << "2031-05-06 07:08:09";
        QTest::newRow("a_2031-05-06+1400.log") << "2031-05-06 14:00:00";
    }
    void aNameKeepsItsZone() {
        QTEST(describeRuns({QTest::currentDataTag()},
                           [](const AnalysedRun& run) { return readableText(run.started.value_or(Timestamp())); }),
              "shown");
    }

    void runsAreOrderedByTheirInstants() {
        const LogFolder folder;
        const auto started = [](const char* time) {
            return fmt::format("# flakescope repeat: format 1\n# flakescope repeat: started {}\n"
                               "# flakescope repeat: ended after 1.000 s: exit status 0\n",
                               time);
        };
        folder.write("a.log", started("2031-05-06T05:00:00.000-0800"));
        folder.write("b.log", started("2031-05-06T12:00:00.000")); // without a zone, it is taken as UTC
        folder.write("c.log", started("2031-05-06T13:00:00.000+0200"));
        folder.write("d_20310506T133000+0100.log", googleTestLog({"a.B"}));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.runs(), std::vector({RunId(2), RunId(1), RunId(3), RunId(0)}));
        QCOMPARE(qs(readableText(*runAt(snapshot, "a.log").started)), "2031-05-06 05:00:00 -08:00");
    }
};

FLAKESCOPE_TEST(NameFacetsTest)
#include "NameFacetsTest.moc"
