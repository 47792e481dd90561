#include "tests/assemble/Snippets.h"

using namespace flakescope;
using namespace flakescope::test;

class DuplicatesTest : public QObject {
    Q_OBJECT

private slots:
    void finds_data() {
        addCaseColumns();
        const std::string crash = kRunning + kTerminate;
        const std::string aborted = ctestStatus("Subprocess aborted***Exception:");
        const std::string mirror =
            "##teamcity[testStarted name='Kiln.Heats']\n##teamcity[testFinished name='Kiln.Heats']\n";
        addCase("output as it came, and again after the failure", kCTestStart + tagged("1: ", crash) + aborted + crash,
                "session at 10, report at 14");
        addCase("output only as it came", kCTestStart + tagged("1: ", crash) + aborted, "");
        addCase("output only after the failure", kCTestStart + aborted + crash, "");
        addCase("the tag is another test's", kCTestStart + tagged("2: ", crash) + aborted + crash, "");
        addCase("service messages beside the runner's own lines", kRunning + mirror + kPassing, "session at 5");
        addCase("service messages after another runner", kRunning + kPassing + mirror, "");
        addCase("service messages before another runner", mirror + kRunning + kPassing, "");
    }
    void finds() {
        const Case given;
        const Duplicates duplicates = findDuplicates(given.events);
        QStringList found;
        for (size_t i = 0; i < given.events.events.size(); ++i) {
            const Event& event = given.events.events[i];
            if (duplicates.events[i] && (event.as<SessionBegan>() || event.as<Reported>()))
                found << (event.as<Reported>() ? "report at " : "session at ") + QString::number(event.line);
        }
        QTEST(found.join(", "), "expected");
    }
};

FLAKESCOPE_TEST(DuplicatesTest)
#include "DuplicatesTest.moc"
