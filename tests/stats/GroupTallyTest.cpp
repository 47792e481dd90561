// The groups that a snapshot counts.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

namespace {

/// A native crash with these frames, innermost first. Addresses and places differ with `build`.
std::string crashIn(const QStringList& functions, int build = 1) {
    QString log = QString("[node1:4%1 :0:4%1] Caught signal 11 (Segmentation fault: address not mapped to object)\n"
                          "==== backtrace (tid: 4%1) ====\n")
                      .arg(build);
    for (qsizetype i = 0; i < functions.size(); ++i)
        log += QString(" %1 0x00000000004%2%1aa0 %3()  /ci/job%2/kiln.cc:%2%1\n")
                   .arg(QString::number(i), QString::number(build), functions[i]);
    return log.toStdString() + "=================================\n";
}

} // namespace

class GroupTallyTest : public QObject {
    Q_OBJECT

private slots:
    void grouping_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<int>("groups");
        const auto add = [](const char* name, const QString& first, const QString& second, int groups) {
            QTest::newRow(name) << first << second << groups;
        };
        add("addresses, lines and paths", "probe fire main", "probe fire main", 1);
        add("the reporter's frames", "ucs_handle_error probe fire main", "probe fire main", 1);
        add("template arguments", "probe<int> fire main", "probe<float> fire main", 1);
        add("recursion depth", "walk walk fire main", "walk walk walk walk fire main", 1);
        add("different functions", "probe fire main", "vent fire main", 2);
        add("different callers of memcpy", "memcpy probe fire main", "memcpy vent fire main", 2);
    }
    void grouping() {
        QFETCH(const QString, first);
        QFETCH(const QString, second);
        const LogFolder folder;
        folder.write("1.log", crashIn(first.split(' '), 1));
        folder.write("2.log", crashIn(second.split(' '), 2));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(std::ssize(runAt(snapshot, "2.log").incidents.at(0).frames()), second.split(' ').size());
        QTEST(static_cast<int>(snapshot.groups().size()), "groups");
    }

    void withoutAStackTheTestsFamilyDecides() {
        const LogFolder folder;
        folder.write("1.log", googleTestLog({"gas/Kiln.Vents/0:crash"}));
        folder.write("2.log", googleTestLog({"wood/Kiln.Vents/2:crash"}));
        folder.write("3.log", googleTestLog({"gas/Kiln.Cools/0:crash"}));
        const Snapshot snapshot = folder.snapshot();
        QCOMPARE(snapshot.groups().size(), 2U);
        QCOMPARE(snapshot.groups()[0].runs, std::vector({RunId(0), RunId(1)}));
    }

    void aBugHasOneIdInAnyFolder() {
        const LogFolder folder;
        const Snapshot here = snapshotOf({folder.write("a.log", crashIn({"probe", "fire", "main"}, 1))});
        const Snapshot there = snapshotOf({folder.write("b.log", crashIn({"probe", "fire", "main"}, 2))});
        const Group& group = here.collection().grouping.groups.at(0);
        QCOMPARE(qs(group.title), "SIGSEGV in probe");
        QCOMPARE(qs(there.collection().grouping.groups.at(0).id), qs(group.id));
    }

    void aChainIsTitledByItsRootCause() {
        const Snapshot snapshot = snapshotOf({sourcePath("tests/samples/excerpts/cython-in-jvm-chain.log")});
        QCOMPARE(snapshot.groups().size(), 1U);
        VERIFY_CONTAINS(qs(snapshot.collection()[snapshot.groups()[0].group].title), "MemoryError");
    }
};

FLAKESCOPE_TEST(GroupTallyTest)
#include "GroupTallyTest.moc"
