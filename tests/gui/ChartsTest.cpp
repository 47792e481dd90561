#include "tests/gui/Window.h"

#include "views/TimelineView.h"
#include "views/charts/HeatMap.h"

#include <QCheckBox>
#include <QComboBox>
#include <QTabBar>

using namespace flakescope;
using namespace flakescope::test;

class ChartsTest : public QObject {
    Q_OBJECT

    static void choose(Window& window, const QString& box, const QString& item) {
        auto& combo = window.widget<QComboBox>(box);
        combo.setCurrentText(item);
        QCOMPARE(combo.currentText(), item);
        emit combo.activated(combo.currentIndex());
        window.settle();
    }

    static void showRates(Window& window, int mode) {
        window.trigger("Flake rates");
        window.widget<QTabBar>("Kind of chart").setCurrentIndex(mode);
        window.settle();
    }

private slots:
    void aMarkSelectsItsRunAndATestItsLine() {
        Window window(examplePath());
        window.trigger("Timeline");
        window.clickTarget("Runs in time", "trial100_norm");
        QVERIFY(qs(window.navigator().selection().run).startsWith("trial100_norm"));
        QCOMPARE(window.logPane().view().currentLine(), 40U);
        window.clickTarget("Tests of the run", "test_scrub: passed");
        QCOMPARE(window.currentLine(), "tests/test_volume.py::test_scrub");
    }

    void lanesAndColoursCanBeChosen() {
        Window window(examplePath());
        window.trigger("Timeline");
        const auto& view = window.widget<TimelineView>("Runs in time");
        QCOMPARE(view.timeline()->data().lanes, (std::vector<std::string>{"norm", "ptds", "(none)"}));
        choose(window, "Colour by", "group");
        QCOMPARE(qs(view.timeline()->data().categories[0].label), "SIGSEGV in read_histogram");
        QCOMPARE(std::ranges::count(view.timeline()->data().points, 0U, &TimelineData::Point::category), 16);
    }

    void aDraggedRangeFiltersEveryView() {
        Window window(examplePath());
        window.trigger("Timeline");
        auto& view = window.widget<TimelineView>("Runs in time");
        const QRect plot = view.timeline()->plotArea().toRect();
        const QPoint from(plot.left() + plot.width() / 2, plot.top() + 5);
        const QPoint to(plot.right() - 2, plot.top() + 5);
        const Time start(Duration(static_cast<int64_t>(view.timeline()->valueAt(from.x()))));
        const size_t expected =
            window.snapshot().runsWhere([&](const AnalysedRun& run) { return run.started >= Timestamp{start}; }).size();
        QTest::mousePress(&view, Qt::LeftButton, {}, from);
        QTest::mouseMove(&view, to);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, to);
        window.settle();
        QVERIFY(expected > 50 && expected < 150);
        window.trigger("Runs");
        QCOMPARE(window.widget<TableView>("Runs").model()->rowCount(), static_cast<int>(expected));
        window.trigger("Back");
        window.trigger("Back");
        QCOMPARE(window.snapshot().runs().size(), 201U);
    }

    void manyRunsFoldIntoBinsUntilZoomed() {
        const LogFolder folder;
        for (int i = 0; i < 1500; ++i)
            folder.write("t" + std::to_string(i) + ".log", googleTestLog({i == 1499 ? "a.B:crash" : "a.B"}));
        Window window(folder.path());
        window.trigger("Timeline");
        auto& view = window.widget<TimelineView>("Runs in time");
        QVERIFY(view.timeline()->isBinned() && !view.timeline()->data().hasTimes);
        window.clickTarget("Runs in time", "1 crashed");
        QVERIFY(window.navigator().selection().runs->paths.contains("t1499.log"));
        QVERIFY(window.navigator().chosenRuns().size() < 20);
        for (int i = 0; i < 4; ++i)
            QTest::keyClick(&view, Qt::Key_Plus);
        QVERIFY(!view.timeline()->isBinned());
    }

    void aBarSelectsTheRunsBehindIt() {
        Window window(examplePath());
        showRates(window, 0);
        window.clickTarget("Tests ranked by rate", "16 of 196");
        QCOMPARE(window.navigator().chosenRuns().size(), 16U);
        VERIFY_CONTAINS(window.currentLine(), "Segmentation fault");
        choose(window, "Split by", "variant");
        window.clickTarget("Tests ranked by rate", "test_latency_histogram, ptds");
        QCOMPARE(window.navigator().chosenRuns().size(), 9U);
        choose(window, "Split by", "nothing");
        window.widget<QCheckBox>("Fold parameters").click();
        window.settle();
        window.clickTarget("Tests ranked by rate", "test_submit (3 tests)");
        QCOMPARE(window.navigator().chosenRuns().size(), 4U);
    }

    void aCellTellsNeverReachedFromPassed() {
        const LogFolder folder;
        folder.write("t1.log", googleTestLog({"a.First", "a.Second"}));
        folder.write("t2.log", googleTestLog({"a.First:crash"}));
        Window window(folder.path());
        showRates(window, 2);
        auto& view = window.widget<ChartView>("Tests by runs");
        const auto& map = dynamic_cast<const HeatMap&>(*view.chart());
        QCOMPARE(map.targetAt(map.cellArea(1, 0).center())->describe(), "a.Second: passed\nt1.log");
        QCOMPARE(map.targetAt(map.cellArea(1, 1).center())->describe(), "a.Second: never reached\nt2.log");
        QTest::mouseClick(&view, Qt::LeftButton, {}, map.cellArea(1, 0).center().toPoint());
        window.settle();
        QCOMPARE(window.currentLine(), "[ RUN      ] a.Second");

        QTest::keyClick(&view, Qt::Key_Up);
        QTest::keyClick(&view, Qt::Key_Right);
        QCOMPARE(view.accessibleDescription(), "a.First: crashed\nt2.log");
        QTest::keyClick(&view, Qt::Key_Return);
        QCOMPARE(qs(window.navigator().selection().run), "t2.log");
    }

    void aClickOnAChartOfEarlierLogsSelectsTheRunThatItShows() {
        const LogFolder folder;
        folder.write("t5.log", googleTestLog({"a.B"}));
        folder.write("t6.log", googleTestLog({"a.B:crash"}));
        Window window(folder.path());
        window.trigger("Timeline");
        auto& view = window.widget<TimelineView>("Runs in time");
        // The next chart is made in the background, so the old one still shows when the snapshot changes.
        connect(
            &window.workspace(), &Workspace::snapshotChanged, &view,
            [&] {
                QTest::mouseClick(&view, Qt::LeftButton, {}, view.chart()->targets().back().area.center().toPoint());
            },
            Qt::SingleShotConnection);
        folder.write("t1.log", googleTestLog({"a.B"}));
        window.trigger("Reload");
        QCOMPARE(qs(window.navigator().selection().run), "t6.log");
        VERIFY_CONTAINS(window.currentLine(), "Segmentation fault");
    }

    void theAxisNamesItsZone_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("ending");
        QTest::newRow("none") << "" << "" << "10:00:00" << "on 2031-05-06";
        QTest::newRow("one") << "+02:00" << "+02:00" << "10:00:00" << ", in UTC+02:00";
        QTest::newRow("two") << "+02:00" << "-01:00" << "08:00:00" << ", in UTC";
        QTest::newRow("some") << "+02:00" << "" << "08:00:00" << "(a time without a zone is taken as UTC)";
    }

    void theAxisNamesItsZone() {
        QFETCH(const QString, first);
        QFETCH(const QString, second);
        const LogFolder folder;
        const auto write = [&](const char* name, const QString& start) {
            folder.write(name, "<testsuite name=\"a\" timestamp=\"2031-05-06T" + start.toStdString() +
                                   "\"><testcase classname=\"a\" name=\"b\"/></testsuite>\n");
        };
        write("t1.xml", "10:00:00" + first);
        write("t2.xml", "11:00:00" + second);
        Window window(folder.path());
        window.trigger("Timeline");
        const TimelineChart& chart = *window.widget<TimelineView>("Runs in time").timeline();
        QTEST(qs(chart.data().placeText(chart.data().points.at(0).x, false)), "place");
        QFETCH(const QString, ending);
        QVERIFY2(chart.axisTitle().endsWith(ending), qPrintable(chart.axisTitle()));
        VERIFY_CONTAINS(chart.targets().at(0).describe(), ("10:00:00 " + first).trimmed());
    }

    void theRollingRateIsOverItsWindow() {
        const std::vector<Rate> rates = rollingRates({true, true, false, false, false, false}, 4);
        QCOMPARE(rates.front(), (Rate{2, 4}));
        QCOMPARE(rates[3], (Rate{1, 4}));
        QCOMPARE(rates.back(), (Rate{0, 4}));
    }
};

FLAKESCOPE_TEST(ChartsTest)
#include "ChartsTest.moc"
