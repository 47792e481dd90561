#include "tests/gui/Window.h"
#include "tests/trends/Nights.h"

#include <QComboBox>

using namespace flakescope;
using namespace flakescope::test;

class TrendsPageTest : public QObject {
    Q_OBJECT

    LogFolder m_logs;

    static bool offersTrends(const Window& window) {
        const auto& tabs = window.widget<QTabWidget>("Views");
        for (int tab = 0; tab < tabs.count(); ++tab) {
            if (tabs.tabText(tab) == "Trends")
                return tabs.isTabVisible(tab);
        }
        return false;
    }

    static void choose(Window& window, const QString& box, Qt::Key key) {
        QTest::keyClick(&window.widget<QComboBox>(box), key);
        window.settle();
    }

private slots:
    void initTestCase() {
        for (const NightRun& night : storyNights(nightTime(83)))
            m_logs.write(night.path(), night.log());
    }

    void appearsOnlyWithTrends() {
        Window window(m_logs.path());
        QVERIFY(offersTrends(window));
        window.clickTab("Views", "Trends");
        QCOMPARE(window.textOf("What the trends cover"),
                 "165 runs on 84 days, from 2024-01-01 to 2024-03-24, in 2 jobs.");
        const LogFolder few;
        window.open({qs(few.write("one.log", googleTestLog({"a.B"})))});
        window.settle();
        QVERIFY(!offersTrends(window));
        QVERIFY(window.navigator().view() == View::Overview);
    }

    void withoutAChangeItShowsTheGroups() {
        const LogFolder steady;
        for (int day = 10; day < 30; ++day)
            steady.write("2024-01-" + std::to_string(day) + ".log", googleTestLog({day % 2 == 0 ? "a.B:fail" : "a.B"}));
        Window window(steady.path());
        window.clickTab("Views", "Trends");
        VERIFY_CONTAINS(window.textOf("What changed"), "No group or test has changed");
        const QString title = qs(window.snapshot().collection().grouping.groups.at(0).title);
        VERIFY_CONTAINS(window.textOf("Changes of " + title), title);
    }

    void aMarkGivesItsRuns() {
        Window window(m_logs.path());
        window.clickTab("Views", "Trends");
        window.clickTarget("Trend of Kiln.Slows", "on 2024-03-20");
        QCOMPARE(window.navigator().chosenRuns().size(), 1U);
        QVERIFY(window.currentLine().contains("Kiln.Slows"));

        choose(window, "Trends of", Qt::Key_End);
        window.clickTarget("Trend of Kiln.LongGone", "in the week of 2024-01-15");
        QCOMPARE(window.navigator().chosenRuns().size(), 12U);
        QVERIFY(window.incident().has_value());
        window.clickTarget("Trend of Kiln.LongGone", "0 of 125 (0%) from 2024-01-21 to 2024-03-24");
        QCOMPARE(window.navigator().chosenRuns().size(), 125U);
        choose(window, "Rates by", Qt::Key_End);
        window.clickTarget("Trend of Kiln.LongGone", "in 2024-01");
        QCOMPARE(window.navigator().chosenRuns().size(), 40U);
    }
};

FLAKESCOPE_TEST(TrendsPageTest)
#include "TrendsPageTest.moc"
