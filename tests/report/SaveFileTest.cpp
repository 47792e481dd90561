#include "report/SaveFile.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

#include <csignal>
#include <filesystem>
#include <future>
#include <sys/resource.h>
#include <unistd.h>

using namespace flakescope;
using namespace flakescope::test;
namespace fs = std::filesystem;

class SaveFileTest : public QObject {
    Q_OBJECT

private slots:
    void threadsMaySaveInOneFolder() {
        const LogFolder folder;
        const auto saveOften = [&](const std::string& name) {
            int failures = 0;
            for (int i = 0; i < 20; ++i)
                failures += saveFile(folder.path(name), name) ? 1 : 0;
            return failures;
        };
        std::future<int> other = std::async(std::launch::async, saveOften, "a");
        QCOMPARE(saveOften("b") + other.get(), 0);
        QCOMPARE(qs(readFile(folder.path("a")) + readFile(folder.path("b"))), "ab");
        QCOMPARE(std::distance(fs::directory_iterator(folder.path()), {}), 2);
    }

    void aLinkStaysALinkAndAPrivateFilePrivate() {
        const LogFolder folder;
        const std::string file = folder.write("real", "old");
        const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(file, mode);
        fs::create_symlink(file, folder.path("link"));
        QVERIFY(!saveFile(folder.path("link"), "new"));
        QVERIFY(fs::is_symlink(folder.path("link")));
        QCOMPARE(qs(readFile(file)), "new");
        QVERIFY(fs::status(file).permissions() == mode);
    }

    void aFailureLeavesTheOldFileAndNamesItsCause() {
        const LogFolder folder;
        const std::string file = folder.write("a", "old");
        rlimit limit{};
        ::getrlimit(RLIMIT_FSIZE, &limit);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const rlimit tiny{4, limit.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &tiny);
        const std::optional<std::string> error = saveFile(file, "too much of it");
        ::setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, handler);
        QCOMPARE(qs(error.value_or("")), qs(file + ": cannot be written: File too large"));
        QCOMPARE(qs(readFile(file)), "old");
        QCOMPARE(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }

    void aPipeIsWrittenInto() {
        std::array<int, 2> ends{};
        QCOMPARE(::pipe(ends.data()), 0);
        const File reader(ends[0]);
        const File writer(ends[1]);
        QVERIFY(!saveFile(writer.reopenPath(), "ab"));
        std::array<char, 4> bytes{};
        QCOMPARE(::read(reader.descriptor(), bytes.data(), bytes.size()), 2);
    }
};

FLAKESCOPE_TEST(SaveFileTest)
#include "SaveFileTest.moc"
