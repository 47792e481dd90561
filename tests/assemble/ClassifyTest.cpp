#include "tests/assemble/Snippets.h"

using namespace flakescope;
using namespace flakescope::test;

class ClassifyTest : public QObject {
    Q_OBJECT

private slots:
    void classifies_data() {
        addCaseColumns();
        const std::string race =
            "WARNING: ThreadSanitizer: data race (pid=41)\n    #0 heat /src/kiln.cc:7 (kiln+0x11aa)\n";
        const std::string stop = "Program received signal SIGSEGV, Segmentation fault.\n";
        const std::string timeout = "timeout: sending signal ABRT to command './kiln_test'\n";
        const auto dismissed = [](Dismissal why) { return qs(reasonFor(why)); };
        addCase("the shell's words, and nothing after", kRunning + "Segmentation fault\n", "crash");
        addCase("the same from a test that passes", kRunning + "Segmentation fault\n" + kPassing,
                dismissed(Dismissal::OnlyText));
        addCase("a child of a test that passes", kRunning + handlerReport("41") + kPassing, "crash");
        addCase("a test's output looks like its status",
                kPytest + "test_kiln.py::test_heats self-check PASSED\nSegmentation fault\n", "crash");
        addCase("a race, and the tests go on", kRunning + race + kPassing, "finding");
        addCase("a race that ends the log", kRunning + race, "crash");
        addCase("a race, and an abort", kRunning + race + shellReport("41", "Aborted"),
                "crash, " + dismissed(Dismissal::PartOfCrash));
        addCase("a debugger stops at a signal", stop, "crash");
        addCase("and the program handles it", stop + "[Inferior 1 (process 41) exited normally]\n",
                dismissed(Dismissal::Handled));
        addCase("killed by a timeout", kRunning + timeout + shellReport("41", "Aborted"),
                "timeout, " + dismissed(Dismissal::Stopped));
        addCase("frozen in its handler", kRunning + handlerReport("41") + timeout,
                "crash, " + dismissed(Dismissal::AlreadyDying));
    }
    void classifies() {
        Case given;
        const MergedReports reports = conclude(given.events, given.names).merged.reports;
        QStringList found;
        for (const auto& [list, word] :
             {std::pair{&reports.deaths, "crash"}, {&reports.timeouts, "timeout"}, {&reports.findings, "finding"}})
            found << QStringList(static_cast<qsizetype>(list->size()), word);
        for (const MergedReport& report : reports.dismissed)
            found << qs(reasonFor(*report.dismissal));
        QTEST(found.join(", "), "expected");
    }
};

FLAKESCOPE_TEST(ClassifyTest)
#include "ClassifyTest.moc"
