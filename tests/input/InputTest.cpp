#include "input/ColourCodes.h"
#include "input/Escapes.h"
#include "input/Turns.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <filesystem>
#include <numeric>
#include <random>

using namespace flakescope;
using namespace flakescope::test;
using namespace std::string_literals;

namespace {

const std::string kLog = "=== test session starts ===\n"
                         "test_kiln.py::test_lights PASSED [ 50%]\n"
                         "test_kiln.py::test_heats Fatal Python error: Segmentation fault\n"
                         "\n"
                         "Current thread 0x00007f0000000001 (most recent call first):\n"
                         "  File \"/src/kiln.py\", line 4 in read_probe\n"
                         "  File \"/src/test_kiln.py\", line 9 in test_heats\n";

QByteArray withEachLine(const QByteArray& front, const QByteArray& end) {
    QByteArray log;
    for (const QByteArray& line : QByteArray::fromStdString(kLog).chopped(1).split('\n'))
        log += front + line + end;
    return log;
}

QStringList pathsIn(const Snapshot& snapshot) {
    QStringList paths;
    for (const AnalysedRun& run : snapshot.collection().runs)
        paths << qs(run.path);
    return paths;
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

private slots:
    /// A sequence that is no colour code makes the whole text go the slow way.
    void coloursAreStrippedAlikeEitherWay() {
        std::mt19937_64 random(1);
        const std::array<std::string, 10> parts{
            "\x1b[0m", "\x1b[1;38;5;196m", "\x1b[K", "\x1b[" + std::string(130, '1') + 'm', "8m", "[", "text ",
            "\n",      "\x1b[3",           "\x1b"};
        std::string quick;
        std::string slow;
        for (size_t round = 0; round < 1000; ++round) {
            std::string text;
            for (size_t count = round % 60; count > 0; --count)
                text += parts[random() % (round % 4 == 0 ? parts.size() : parts.size() - 2)];
            QCOMPARE(qs(stripEscapes(text, quick)), qs(stripEscapes("\x1b(B" + text, slow)));
        }
    }

    void aCodeIsNoticedAtAnyPlace() {
        for (const char sign : {'\x1b', '\0', '\xa0', '^'}) {
            for (size_t place = 0; place < 1100; place += 7) {
                std::string text(1100, 'n');
                text[place] = sign;
                QVERIFY(mayHaveCodes(text));
            }
        }
    }

    void twoThreadsReadALogAsOneDoes() {
        std::string log = "=== test session starts ===\n";
        for (int i = 0; i < 400; ++i) {
            const std::string output(i % 100 < 2 ? 70'000 : i % 90, 'x'); // some lines outgrow the buffer
            log += output + "\ntest_kiln.py::test_" + std::to_string(i) + " \x1b[32mPASSED\x1b[0m\n";
        }
        log += after(kLog, "\n");
        for (const size_t chunkBytes : {100U, 9000U}) {
            const Run run = parseLog(log, {.chunkBytes = chunkBytes, .hasSpareProcessor = true});
            QCOMPARE(run.counts.passed, 401U);
            for (uint32_t i = 0; i < 400; ++i) {
                QCOMPARE(qs(run.results[i].test.text()), QString("test_kiln.py::test_%1").arg(i));
                QCOMPARE(run.results[i].line, 3 + 2 * i);
            }
            QCOMPARE(run.incidents.at(0).line, 803U);
        }
    }

    void anErrorInAnyStageEndsTheTurnsInOrder() {
        for (const int failing : {0, 1, 2}) {
            int fetched = 0;
            std::array<int, 2> pieces{};
            std::vector<int> finished;
            const auto pass = [&](int stage, size_t lane) {
                if (stage == failing && pieces.at(lane) == 50)
                    throw InputError("damaged");
            };
            const Stages stages{[&](size_t lane) {
                                    pieces.at(lane) = fetched++;
                                    pass(0, lane);
                                    return fetched < 100;
                                },
                                [&](size_t lane) { pass(1, lane); },
                                [&](size_t lane) {
                                    pass(2, lane);
                                    finished.push_back(pieces.at(lane));
                                }};
            QVERIFY_THROWS_EXCEPTION(InputError, inTurns(stages));
            std::vector<int> expected(50);
            std::iota(expected.begin(), expected.end(), 0);
            QVERIFY(finished == expected);
        }
    }

    void dressingChangesNothing_data() {
        QTest::addColumn<QByteArray>("log");
        const QByteArray plain = QByteArray::fromStdString(kLog);
        QTest::newRow("plain") << plain;
        QTest::newRow("no last line feed") << plain.chopped(1);
        QTest::newRow("CRLF") << withEachLine("", "\r\n");
        QTest::newRow("Jenkins time") << withEachLine("[2031-05-06T07:08:09.123Z] ", "\n");
        QTest::newRow("Jenkins clock") << withEachLine("07:08:09 ", "\n");
        QTest::newRow("Jenkins clock, two spaces") << withEachLine("07:08:09  ", "\n");
        QTest::newRow("GitHub") << withEachLine("2031-05-06T07:08:09.1234567Z ", "\n");
        QTest::newRow("GitLab") << withEachLine("2031-05-06T07:08:09.123456Z 01O ", "\n");
        QTest::newRow("Buildkite") << withEachLine("\x1b_bk;t=1900000000000\a", "\n");
        QTest::newRow("TeamCity") << withEachLine("[07:08:09][Step 2/3] ", "\n");
        QTest::newRow("BuildKit") << withEachLine("#12 34.56 ", "\n");
        QTest::newRow("stacked") << withEachLine("2031-05-06T07:08:09.1234567Z #12 34.56 ", "\r\n");
        QTest::newRow("coloured lines") << withEachLine("\x1b[1;31m", "\x1b[0m\n");
        QTest::newRow("colour inside a trigger") << QByteArray(plain).replace("Python", "Py\x1b[1mth\x1b[0mon");
        QTest::newRow("byte order mark") << "\xef\xbb\xbf" + plain;
        QTest::newRow("invalid UTF-8") << QByteArray(plain).replace("/src/", "/s\xff\xc3/");
        QTest::newRow("stray NUL") << plain + QByteArray("a\0b\n", 4);
        QByteArray wide = "\xff\xfe";
        for (const char c : plain)
            wide.append(c).append('\0');
        QTest::newRow("UTF-16") << wide;
    }
    void dressingChangesNothing() {
        QFETCH(const QByteArray, log);
        const Run run = parseLog(log.toStdString());
        QCOMPARE(outline(run), "crashed; SIGSEGV in test_kiln.py::test_heats");
        QCOMPARE(run.counts.passed, 1U);
        QCOMPARE(run.incidents[0].line, 3U);
        const std::vector<Frame> frames = run.incidents[0].frames();
        QCOMPARE(frames.size(), 2U);
        QCOMPARE(qs(frames[0].function), "read_probe");
        QCOMPARE(frames[0].logLine, 6U);
    }

    void utf16IsDecodedAcrossReadsAndPastABadUnit() {
        std::u16string wide = u"\uFEFF";
        std::string expected;
        for (int i = 0; i < 10'000; ++i) { // seven units, so that a read ends at each place in them
            wide.append(u"é😀").append({0xd800, u'a', 0xdc00, u'\n'});
            expected += "é😀\uFFFDa\uFFFD\n";
        }
        MemoryStream stream({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()});
        PeekStream peek(stream);
        TextStream text(peek);
        std::string decoded;
        std::array<char, 1000> buffer{};
        while (const size_t count = text.read(buffer))
            decoded.append(buffer.data(), count);
        QVERIFY(decoded == expected);
    }

    void aHugeLineIsOneLine() {
        const Run run = parseLog(std::string(3'000'000, 'x') + '\n' + kLog);
        QCOMPARE(run.incidents.size(), 1U);
        QCOMPARE(run.incidents[0].line, 4U);
    }

    void foldersAreReadDeepAndInNaturalOrder() {
        const LogFolder folder;
        for (const char* name : {"run10.log", "run2.log", "old/deep/run1", ".git/HEAD"})
            folder.write(name, kLog);
        QCOMPARE(pathsIn(folder.snapshot()), QStringList({"old/deep/run1", "run2.log", "run10.log"}));
        QCOMPARE(pathsIn(folder.snapshot({.excludes = {"old", "*10.log"}})), QStringList{"run2.log"});
    }

    void aFileIsReadOnceHoweverItIsReached() {
        const LogFolder folder;
        const std::string file = folder.write("run1.log", kLog);
        std::filesystem::create_symlink(file, folder.path("latest.log"));
        std::filesystem::create_directory_symlink(folder.path(), folder.path("loop"));
        QCOMPARE(pathsIn(snapshotOf({folder.path(), file})), QStringList{"run1.log"});
    }

    void givenFilesKeepTheirFoldersOnlyIfTheyClash() {
        const LogFolder folder;
        const Snapshot snapshot =
            snapshotOf({folder.write("a/x.log", kLog), folder.write("b/x.log", kLog), folder.write("c/y.log", kLog)});
        QCOMPARE(pathsIn(snapshot), QStringList({"a/x.log", "b/x.log", "y.log"}));
    }

    void aMissingPathDoesNotStopTheOthers() {
        const LogFolder folder;
        const Snapshot snapshot = snapshotOf({folder.path("absent"), folder.write("a.log", kLog)});
        QCOMPARE(pathsIn(snapshot), QStringList{"a.log"});
        QCOMPARE(snapshot.collection().problems.size(), 1U);
        QCOMPARE(qs(snapshot.collection().problems[0].path), qs(folder.path("absent")));
        QVERIFY(snapshot.collection().problems[0].isGivenPathLost);
    }

    void anEmptyFolderIsAProblem() {
        const Snapshot snapshot = LogFolder().snapshot();
        QCOMPARE(snapshot.summary().runs, 0U);
        QCOMPARE(snapshot.collection().problems.size(), 1U);
        VERIFY_CONTAINS(qs(snapshot.collection().problems[0].message), "holds no logs");
    }

    void binaryFilesAreSkipped_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("program") << QByteArray::fromStdString("\177ELF\2\1\1\0"s + kLog);
        QTest::newRow("picture") << QByteArray::fromStdString("\x89PNG\r\n\x1a\n" + kLog);
        QTest::newRow("no text") << QByteArray("\1\2\3\4\5\6").repeated(200);
    }
    void binaryFilesAreSkipped() {
        QFETCH(const QByteArray, bytes);
        const LogFolder folder;
        folder.write("a.log", kLog);
        folder.write("b.log", bytes.toStdString());
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(pathsIn(snapshot), QStringList{"a.log"});
        QCOMPARE(snapshot.collection().problems.size(), 1U);
        QCOMPARE(qs(snapshot.collection().problems[0].path), "b.log");
        VERIFY_CONTAINS(qs(snapshot.collection().problems[0].message), "not a text file");
    }
};

FLAKESCOPE_TEST(InputTest)
#include "InputTest.moc"
