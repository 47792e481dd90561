#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

namespace {

const std::string kBegins = "2031-05-06T07:08:09.123456Z 01O ";
const std::string kContinues = "2031-05-06T07:08:09.123456Z 01O+";

struct Collector final : LineSink {
    bool take(Line& line, Interest /*interest*/) override {
        lines << QString::number(line.number) + ' ' + qs(line.text);
        return false;
    }
    QStringList lines;
};

QStringList linesWith(const std::string& trigger, std::string_view log, size_t chunkBytes) {
    MemoryStream stream(log);
    PeekStream peek(stream);
    TextStream text(peek);
    const Prefilter prefilter({{trigger, 1}});
    const std::vector<Pattern> prefixes;
    const ReadOptions options{.prefixes = prefixes, .prefilter = &prefilter, .chunkBytes = chunkBytes};
    Collector collector;
    LineReader(text, options).read(collector);
    return collector.lines;
}

} // namespace

class ContinuedLinesTest : public QObject {
    Q_OBJECT

private slots:
    void onlyLinesWithATriggerAreReadHoweverTheyAreSplit() {
        const std::string log = kBegins + "1 + 1\n" + kBegins + "a Segmen\r\n\n" + kContinues + "tation \n" +
                                kContinues + "fault\n" + kBegins + "quiet\n" + kContinues + " too\n" + kBegins +
                                "Segmentation fault\n" + kBegins + "last Segmentation f\n" + kContinues + "ault";
        for (const size_t chunkBytes : {1U, 7U, 50U, 90U, 130U, 4096U})
            QCOMPARE(linesWith("Segmentation fault", log, chunkBytes),
                     QStringList({"2 a Segmentation fault", "8 Segmentation fault", "9 last Segmentation fault"}));
    }

    void aCrashIsFoundWhereverItIsSplit() {
        const std::string crash = "test_a.py::test_b Fatal Python error: Segmentation fault";
        for (size_t cut = 1; cut < crash.size(); ++cut) {
            std::string log = kBegins + "=== test session starts ===\n";
            log.append(kBegins).append(crash, 0, cut).append("\n").append(kContinues).append(crash, cut).append("\n");
            const Run run = parseLog(log);
            QCOMPARE(outline(run), "crashed; SIGSEGV in test_a.py::test_b");
            QCOMPARE(run.incidents[0].line, 2U);
        }
    }

    void aLineThatIsContinuedWithoutEndIsReadInParts() {
        std::string log = kBegins + "start\n";
        for (int i = 0; i < 3000; ++i)
            log += kContinues + std::string(50, '.') + '\n';
        const QStringList parts = linesWith(".....", log, ChunkReader::kDefaultBytes);
        QCOMPARE(parts.size(), 3);
        QCOMPARE(parts.join("").count('.'), 3000 * 50);
    }
};

FLAKESCOPE_TEST(ContinuedLinesTest)
#include "ContinuedLinesTest.moc"
