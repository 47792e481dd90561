#ifndef Q_MOC_RUN // it cannot read the C++20 headers that come before Qt's
#include "input/ByteStream.h"
#include "search/LogText.h"
#include "snapshot/Survey.h"
#endif
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Packing.h"
#include "tests/support/Registry.h"

#include <QScopeGuard>

#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace flakescope;
using namespace flakescope::test;

namespace {

const std::string kLog = googleTestLog({"a.B", "a.C"});

class Pipe {
public:
    Pipe() {
        if (::pipe(m_ends.data()) != 0)
            throw std::runtime_error("cannot make a pipe");
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        end();
        ::close(m_ends[0]);
    }

    std::string path() const { return "/dev/fd/" + std::to_string(m_ends[0]); }
    void write(std::string_view bytes) const { File(::dup(m_ends[1])).append(bytes); }
    void end() { ::close(std::exchange(m_ends[1], -1)); }

private:
    std::array<int, 2> m_ends{};
};

enum class Fault : uint8_t { Missing, Full };

/// Until the result goes, temporary files cannot be made, or cannot take a log.
auto breakTemporaryFiles(Fault fault, const LogFolder& folder) {
    const QByteArray before = qgetenv("TMPDIR");
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    qputenv("TMPDIR", QByteArray::fromStdString(fault == Fault::Missing ? folder.path("absent") : folder.path()));
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const rlimit tiny{10, limit.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &tiny);
    return qScopeGuard([=] {
        ::setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, handler);
        qputenv("TMPDIR", before);
    });
}

QString causeOf(Fault fault) {
    return fault == Fault::Missing ? "/absent (TMPDIR): No such file" : "(TMPDIR): File too large";
}

std::shared_ptr<const Collection> follow(const std::string& path, const Collection* previous = nullptr) {
    return loadLive({path}, {}, {}, nullptr, previous);
}

} // namespace

class PipeTest : public QObject {
    Q_OBJECT

private slots:
    void anOpenPipeIsALogThatIsBeingWritten() {
        Pipe pipe;
        const size_t half = kLog.find("[ RUN      ] a.C");
        pipe.write(kLog.substr(0, half));
        QTRY_COMPARE(follow(pipe.path())->runs.at(0).counts.passed, 1U);
        std::shared_ptr<const Collection> all = follow(pipe.path());
        QVERIFY(all->runs.at(0).exclusion == Exclusion::BeingWritten);
        QVERIFY(!survey(*all, {}, {}).differs);

        pipe.write(kLog.substr(half));
        QTRY_VERIFY(survey(*all, {}, {}).differs);
        all = follow(pipe.path(), all.get());
        QCOMPARE(all->runs.at(0).counts.passed, 2U);
        QCOMPARE(all->runs.at(0).outcome, Outcome::Incomplete);

        pipe.end();
        QTRY_VERIFY(survey(*all, {}, {}).differs);
        all = follow(pipe.path(), all.get());
        QCOMPARE(all->runs.at(0).outcome, Outcome::Passed);
        QVERIFY(!survey(*all, {}, {}).differs);
    }

    void aFollowedFifoAwaitsItsWriter() {
        const LogFolder folder;
        const std::string fifo = folder.path("fifo");
        QCOMPARE(::mkfifo(fifo.c_str(), 0600), 0);
        QVERIFY(follow(fifo)->runs.at(0).exclusion == Exclusion::BeingWritten);
        File(::open(fifo.c_str(), O_WRONLY)).append(kLog);
        QTRY_COMPARE(follow(fifo)->runs.at(0).outcome, Outcome::Passed);
    }

    void aStoppedLoadEndsAndLosesNothing() {
        Pipe pipe;
        pipe.write(kLog.substr(0, 50));
        bool wasStopped = false;
        std::jthread([&](const std::stop_token& stop) { wasStopped = !load({pipe.path()}, {}, stop); }).request_stop();
        QVERIFY(wasStopped);
        pipe.write(kLog.substr(50));
        pipe.end();
        QCOMPARE(load({pipe.path()}, {})->runs.at(0).counts.passed, 2U);
    }

    void aPipeThatCannotBeCopiedIsALostPath() {
        for (const Fault fault : {Fault::Missing, Fault::Full}) {
            const LogFolder folder;
            Pipe pipe;
            pipe.write(kLog);
            pipe.end();
            const auto all = [&] {
                const auto mend = breakTemporaryFiles(fault, folder);
                return load({pipe.path()}, {});
            }();
            QVERIFY(all->runs.empty());
            QVERIFY(all->problems.at(0).isGivenPathLost);
            VERIFY_CONTAINS(qs(all->problems[0].message), causeOf(fault));
        }
    }

    void aPackedLogThatCannotBeShownSaysWhy() {
        for (const Fault fault : {Fault::Missing, Fault::Full}) {
            const LogFolder folder;
            folder.write("a.gz", compressed("gzip", kLog));
            const Snapshot snapshot = folder.snapshot();
            const std::string note = [&] {
                const auto mend = breakTemporaryFiles(fault, folder);
                return LogText(*runAt(snapshot, "a.gz").artifacts[0]).note();
            }();
            VERIFY_CONTAINS(qs(note), causeOf(fault));
        }
    }
};

FLAKESCOPE_TEST(PipeTest)
#include "PipeTest.moc"
