#ifndef Q_MOC_RUN // it cannot read the C++20 headers that come before Qt's
#include "search/LogText.h"
#endif
#include "run/Limits.h"
#include "tests/support/Compare.h"
#include "tests/support/Digest.h"
#include "tests/support/Logs.h"
#include "tests/support/Packing.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <QRandomGenerator>
#include <QScopeGuard>

#include <unistd.h>

using namespace flakescope;
using namespace flakescope::test;
using namespace std::string_literals;

namespace {

std::string crashLog() {
    return readFile(sourcePath("tests/samples/native/glog-sigsegv.log"));
}

/// Lines that say nothing, and do not compress away.
std::string chatter(int lines) {
    QRandomGenerator random(1);
    std::string text;
    for (int i = 0; i < lines; ++i)
        text += "reading " + std::to_string(random.generate64()) + '\n';
    return text;
}

/// A frame with a window of 2^`bits` bytes, and one block that is not compressed.
std::string zstdWithWindow(int bits, const std::string& text) {
    const size_t block = text.size() << 3 | 1;
    std::string frame = "\x28\xb5\x2f\xfd\0"s + static_cast<char>((bits - 10) << 3);
    for (const int shift : {0, 8, 16})
        frame += static_cast<char>(block >> shift);
    return frame + text;
}

/// Sets two bytes, at these offsets in a zip file's first member's header and in its entry in the directory.
std::string zipWithField(size_t inHeader, size_t inDirectory, char value) {
    std::string zip = archived("zip", {{"a", crashLog()}, {"b", crashLog()}});
    zip[inHeader] = zip[zip.find("PK\1\2") + inDirectory] = value;
    return zip;
}

std::string shownText(const AnalysedRun& run) {
    const LogText text(*run.artifacts[0]);
    std::string shown = text.note();
    for (LineNumber line = 1; line <= text.lineCount(); ++line)
        shown += text.line(line) + '\n';
    return shown;
}

/// The reading end of a pipe that holds `bytes`, which must fit in its buffer.
int pipeWith(const std::string& bytes) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0 || ::write(ends[1], bytes.data(), bytes.size()) != std::ssize(bytes))
        throw std::runtime_error("cannot fill a pipe");
    ::close(ends[1]);
    return ends[0];
}

} // namespace

class ArchiveTest : public QObject {
    Q_OBJECT

private slots:
    void aPackedLogEqualsTheCleanOne_data() {
        QTest::addColumn<QByteArray>("packed");
        QTest::addColumn<QString>("path");
        const auto row = [](const char* name, const std::string& packed, const QString& path) {
            QTest::newRow(name) << QByteArray::fromStdString(packed) << path;
        };
        const std::string log = crashLog();
        const std::string other = googleTestLog({"a.B"});
        for (const char* filter : {"gzip", "xz", "zstd", "bzip2", "lz4"}) {
            row(filter, compressed(filter, log), "in");
            row(qPrintable(QString("joined %1").arg(filter)),
                compressed(filter, log.substr(0, 500)) + compressed(filter, log.substr(500)), "in");
            row(qPrintable(QString("tar in %1").arg(filter)),
                compressed(filter, archived("pax", {{"a", other}, {"b", log}})), "in/b");
        }
        for (const char* format : {"zip", "ustar", "gnutar", "pax", "v7tar"})
            row(format, archived(format, {{"a", other}, {"core", "\177ELF"}, {"./job/b", log}}), "in/job/b");
        row("pzstd", "\x50\x2a\x4d\x18\4\0\0\0size"s + compressed("zstd", log), "in");
        row("zstd --long", zstdWithWindow(27, log), "in");
        row("one name twice", archived("ustar", {{"a", other}, {"a", log}}), "in/a (2)");
        std::string nested = log;
        for (int i = 0; i < limits::kArchiveDepth; ++i)
            nested = compressed("gzip", archived(i % 2 == 0 ? "zip" : "ustar", {{"a", other}, {"b", nested}}));
        row("nested", nested, "in" + QString("/b").repeated(limits::kArchiveDepth));
    }

    void aPackedLogEqualsTheCleanOne() {
        QFETCH(const QByteArray, packed);
        QFETCH(const QString, path);
        const LogFolder folder;
        folder.write("in", packed.toStdString());
        const Snapshot snapshot = folder.snapshot();
        const AnalysedRun& run = runAt(snapshot, path.toStdString());
        QCOMPARE(digest(run), digest(parseLog(crashLog())));
        QCOMPARE(qs(shownText(run)), qs(crashLog()));
    }

    void whatIsSoundButCannotBeUnpackedIsNotCalledDamaged_data() {
        QTest::addColumn<QByteArray>("packed");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<int>("runs");
        const auto row = [](const char* name, const std::string& packed, const QString& problem, int runs) {
            QTest::newRow(name) << QByteArray::fromStdString(packed) << problem << runs;
        };
        const QString window = "in: skipped: compressed with a window of over 128 MiB";
        row("zstd --long=28", zstdWithWindow(28, crashLog()), window, 0);
        row("256 MiB in one segment", "\x28\xb5\x2f\xfd\xa0\0\0\0\x10"s + zstdWithWindow(10, crashLog()).substr(6),
            window, 0);
        row("encrypted", zipWithField(6, 8, 9), "in/a: skipped: it is encrypted", 1);
        row("Deflate64", zipWithField(8, 10, 9), "in/a: cannot be unpacked (Unsupported", 1);
    }

    void whatIsSoundButCannotBeUnpackedIsNotCalledDamaged() {
        QFETCH(const QByteArray, packed);
        QFETCH(const QString, problem);
        QFETCH(const int, runs);
        const LogFolder folder;
        folder.write("in", packed.toStdString());
        const Snapshot snapshot = folder.snapshot();
        const Collection& all = snapshot.collection();
        QCOMPARE(all.problems.size(), 1U);
        VERIFY_CONTAINS(qs(all.problems[0].path + ": " + all.problems[0].message), problem);
        QCOMPARE(std::ssize(all.runs), runs);
    }

    void aCutArchiveKeepsItsStartAndDoesNotPass_data() {
        QTest::addColumn<QByteArray>("packed");
        const std::string log = googleTestLog({"a.B"}) + chatter(20'000);
        for (const char* filter : {"gzip", "xz", "zstd"}) // bzip2's blocks are larger than this log
            QTest::newRow(filter) << QByteArray::fromStdString(compressed(filter, log));
        for (const char* format : {"zip", "ustar"})
            QTest::newRow(format) << QByteArray::fromStdString(archived(format, {{"a", log}}));
    }

    void aCutArchiveKeepsItsStartAndDoesNotPass() {
        QFETCH(const QByteArray, packed);
        const LogFolder folder;
        folder.write("in", packed.left(packed.size() * 2 / 3).toStdString());
        const Snapshot snapshot = folder.snapshot();
        const Collection& all = snapshot.collection();
        QCOMPARE(all.runs.size(), 1U);
        QCOMPARE(all.runs[0].counts.passed, 1U);
        QCOMPARE(all.runs[0].outcome, Outcome::Incomplete);
        QCOMPARE(all.problems.size(), 1U);
        QVERIFY(all.problems[0].message.starts_with("damaged or cut short"));
        QVERIFY(shownText(all.runs[0]).starts_with(googleTestLog({"a.B"})));
    }

    void noCutGoesUnnoticed() {
        const std::string log = crashLog();
        const std::string tar = archived("ustar", {{"a", log}});
        const QStringList clean = digest(parseLog(log));
        const LogFolder folder;
        for (const std::string& packed :
             {compressed("gzip", log), compressed("xz", log), compressed("zstd", log), compressed("bzip2", log),
              compressed("gzip", tar), archived("zip", {{"a", log}})}) {
            for (size_t size = 16; size < packed.size(); size += packed.size() / 4)
                folder.write(std::to_string(packed.size()) + '-' + std::to_string(size), packed.substr(0, size));
        }
        const Snapshot snapshot = folder.snapshot();
        QVERIFY(snapshot.collection().problems.size() >= 20);
        for (const AnalysedRun& run : snapshot.collection().runs) {
            const bool isReported = std::ranges::count(snapshot.collection().problems, run.path, &Problem::path) > 0;
            QVERIFY2(isReported || digest(run) == clean, run.path.c_str());
        }
    }

    void nestingHasALimit() {
        std::string nested = crashLog();
        for (int i = 0; i <= 2 * limits::kArchiveDepth; ++i)
            nested = archived("zip", {{"a", googleTestLog({"a.B"})}, {"b", nested}});
        const LogFolder folder;
        folder.write("in", nested);
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(std::ssize(snapshot.collection().runs), 2 * limits::kArchiveDepth);
        QCOMPARE(qs(snapshot.collection().problems.at(0).message), "skipped: archives are nested too deeply");
    }

    void pipesAreReadAndSurviveReloading() {
        const int original = ::dup(STDIN_FILENO);
        const int input = pipeWith(compressed("gzip", crashLog()));
        const int named = pipeWith(crashLog());
        const auto restore = qScopeGuard([&] {
            ::dup2(original, STDIN_FILENO);
            for (const int descriptor : {original, input, named})
                ::close(descriptor);
        });
        ::dup2(input, STDIN_FILENO);
        const std::vector<std::string> paths{"-", "/dev/fd/" + std::to_string(named)};
        std::shared_ptr<const Collection> all;
        for (const bool split : {false, false, true}) { // the last cannot reuse the runs
            all = load(paths, {.splitSessions = split}, {}, nullptr, all.get());
            QCOMPARE(all->runs.size(), 2U);
            QVERIFY(all->runAt("stdin"));
            for (const AnalysedRun& run : all->runs) {
                QCOMPARE(digest(run), digest(parseLog(crashLog())));
                QCOMPARE(qs(shownText(run)), qs(crashLog()));
            }
        }
    }
};

FLAKESCOPE_TEST(ArchiveTest)
#include "ArchiveTest.moc"
