// Suspects where logs are damaged, gone, in several files or past a limit.

#include "suspects/Suspects.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Packing.h"
#include "tests/support/Registry.h"

#include <fmt/core.h>

using namespace flakescope;
using namespace flakescope::test;

namespace {

constexpr const char* kCause = "falling back to the slow allocator";

/// 80 runs, of which every fifth prints the cause and crashes.
void writeRuns(const LogFolder& folder) {
    for (int run = 0; run < 80; ++run)
        folder.write(fmt::format("t{}.log", run),
                     run % 5 == 2 ? kCause + ('\n' + googleTestLog({"a.A:crash"})) : googleTestLog({"a.A"}));
}

/// A word that masking leaves alone.
std::string lettersFor(int number) {
    std::string word = std::to_string(number);
    for (char& c : word)
        c = static_cast<char>(c - '0' + 'g');
    return word;
}

QString summary(const GroupSuspects& found) {
    QStringList texts;
    for (const Suspect& suspect : found.suspects)
        texts << qs(fmt::format("{}: {}, {}", suspect.value, countText(suspect.with), countText(suspect.without)));
    return texts.join("; ");
}

} // namespace

class CaveatsTest : public QObject {
    Q_OBJECT

private slots:
    void aCutLogIsUsedAsFarAsItGoes() {
        const LogFolder folder;
        writeRuns(folder);
        std::string log = googleTestLog({"a.A"});
        for (uint64_t line = 1; line < 40'000; ++line)
            log += fmt::format("uploaded {}\n", line * 0x9e3779b97f4a7c15);
        const std::string packed = compressed("gzip", log);
        folder.write("t80.log.gz", packed.substr(0, packed.size() * 3 / 4));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.collection().problems.size(), 1U);
        const Suspects suspects = findSuspects(snapshot);
        QCOMPARE(summary(suspects[0]), qs(kCause) + ": 16 of 16, 0 of 65");
        QVERIFY(caveatsOf(suspects).empty());
    }

    void aLostLogIsLeftOutAndNamed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("isDeleted");
        QTest::addColumn<QString>("counts");
        QTest::newRow("a control is deleted") << "t0.log" << true << "16 of 16, 0 of 63";
        QTest::newRow("a control is rewritten") << "t0.log" << false << "16 of 16, 0 of 63";
        QTest::newRow("a hit is deleted") << "t2.log" << true << "15 of 15, 0 of 64";
    }
    void aLostLogIsLeftOutAndNamed() {
        QFETCH(const QString, name);
        QFETCH(const bool, isDeleted);
        QFETCH(const QString, counts);
        const LogFolder folder;
        writeRuns(folder);
        const Snapshot snapshot = folder.snapshot();
        const std::string file = folder.write(name.toStdString(), kCause);
        QVERIFY(!isDeleted || QFile::remove(qs(file)));
        const Suspects suspects = findSuspects(snapshot);
        QCOMPARE(summary(suspects[0]), qs(kCause) + ": " + counts);
        VERIFY_CONTAINS(qs(caveatsOf(suspects).at(0)), name + " changed or went away");
    }

    /// The failures are explained in the reports, far below the line numbers of the logs.
    void onlyTheMainArtifactsLinesAreCompared() {
        const LogFolder folder;
        for (int run = 0; run < 60; ++run) {
            const bool fails = run % 5 == 2;
            std::vector<std::string> tests;
            tests.reserve(31);
            for (int test = 0; test < 30; ++test)
                tests.push_back(lettersFor(test));
            tests.emplace_back(fails ? "y:fail" : "y");
            folder.write(fmt::format("t{}.log", run), (fails ? kCause : "") + std::string(10, '\n') +
                                                          pytestDotsLog(tests) +
                                                          (fails ? "cleaning up after the failure\n" : ""));
            folder.write(fmt::format("t{}.xml", run), xmlReport("t.a", tests));
        }
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.runs().size(), 60U);
        QCOMPARE(summary(findSuspects(snapshot).at(0)), qs(kCause) + ": 12 of 12, 0 of 48");
    }

    void tooManyLinesInALogAreSaid() {
        const LogFolder folder;
        writeRuns(folder);
        std::string log;
        for (int line = 0; line < 200'100; ++line)
            log += lettersFor(line) + '\n';
        folder.write("t80.log", log + googleTestLog({"a.A:crash"}));
        VERIFY_CONTAINS(qs(caveatsOf(findSuspects(folder.snapshot())).at(0)), "the first 200,000 distinct lines");
    }

    void aLineThatIsComparedInPartShowsIt() {
        const LogFolder folder;
        for (int run = 0; run < 60; ++run)
            folder.write(fmt::format("t{}.log", run), run % 5 == 2
                                                          ? std::string(500, 'z') + '\n' + googleTestLog({"a.A:crash"})
                                                          : googleTestLog({"a.A"}));
        QCOMPARE(qs(findSuspects(folder.snapshot()).at(0).suspects.at(0).value), QString(400, 'z') + "…");
    }

    /// Each of 150 tests fails in half of the runs, after 3,000 empty lines.
    void tooManyGroupsAreSaid() {
        const LogFolder folder;
        for (int run = 0; run < 40; ++run) {
            std::vector<std::string> tests;
            tests.reserve(150);
            for (int test = 0; test < 150; ++test)
                tests.push_back("a." + lettersFor(test) + ((run + test) % 2 == 0 ? ":fail" : ""));
            folder.write(fmt::format("t{}.log", run), std::string(3000, '\n') + googleTestLog(tests));
        }
        const Suspects suspects = findSuspects(folder.snapshot());
        QCOMPARE(suspects.size(), 150U);
        QVERIFY(suspects.front().caveats.empty());
        VERIFY_CONTAINS(qs(suspects.back().caveats.at(0)), "lines and earlier tests were not searched");
    }
};

FLAKESCOPE_TEST(CaveatsTest)
#include "CaveatsTest.moc"
