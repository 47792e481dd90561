#include "tests/gui/Window.h"

#include "views/TimelineView.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace flakescope;
using namespace flakescope::test;

class SuspectsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void aSuspectLeadsToBothSetsOfRunsAndToItsLine() {
        Window window(examplePath());
        window.clickTarget("Distinct problems", "suspect: test_profiler_reset came first");
        VERIFY_CONTAINS(window.textOf("Suspects"),
                        "Crashed in 16 of the 92 runs in which test_profiler_reset came first");
        window.follow("Suspects", "line:0");
        VERIFY_CONTAINS(window.currentLine(), "::test_profiler_reset");
        window.follow("Suspects", "copy:0");
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("python -m pytest -p no:randomly"));
        window.follow("Suspects", "with:0");
        QCOMPARE(window.widget<TableView>("Runs").model()->rowCount(), 92);
        window.trigger("Back");
        window.follow("Suspects", "without:0");
        QCOMPARE(window.widget<TableView>("Runs").model()->rowCount(), 104);
    }

    void anOnsetIsMarkedOnTheTimeline() {
        const LogFolder folder;
        for (int run = 1; run <= 60; ++run)
            folder.write("t" + std::to_string(run) + ".log",
                         googleTestLog({run > 40 && run % 3 != 0 ? "a.B:crash" : "a.B"}));
        Window window(folder.path());
        window.trigger("Timeline");
        QCOMPARE(window.widget<TimelineView>("Runs in time").timeline()->data().flags.at(0).x, 41.0);
    }
};

FLAKESCOPE_TEST(SuspectsPanelTest)
#include "SuspectsPanelTest.moc"
