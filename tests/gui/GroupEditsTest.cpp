#include "tests/gui/Window.h"

#include "app/gui/UserRules.h"

#include <QMenu>

using namespace flakescope;
using namespace flakescope::test;

class GroupEditsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QFile::remove(UserRules::editsFile()); }

    void anEditIsMarkedKeptAndUndone() {
        {
            Window window(examplePath());
            window.trigger("Crashes");
            emit window.widget<QMenu>("Edit the group").aboutToShow();
            window.trigger("SIGFPE in plan_stripes");
            QCOMPARE(window.snapshot().groups().size(), 3U);
            QCOMPARE(window.textOf("Group title"), "✎ SIGSEGV in read_histogram");
        }
        QCOMPARE(readRules(UserRules::editsFile().toStdString()).groups.at(0).ids.size(), 2U);
        Window again(examplePath());
        VERIFY_CONTAINS(again.textOf("Headline"), "in 1 group.");
        again.trigger("Undo Group Edit");
        VERIFY_CONTAINS(again.textOf("Headline"), "in 2 groups.");
        QVERIFY(readRules(UserRules::editsFile().toStdString()).groups.empty());
    }

    void aFileFromALaterReleaseIsNotOverwritten() {
        const QByteArray later = R"({"version": 7})";
        QFile file(UserRules::editsFile());
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(later) == later.size());
        file.close();
        Window window(examplePath());
        window.workspace().editGroups({{"d8817472411a"}, "Mine"});
        window.settle();
        QCOMPARE(qs(readFile(UserRules::editsFile().toStdString())), later);
        QCOMPARE(qs(window.snapshot().collection().grouping.groups[0].title), "Mine");
    }
};

FLAKESCOPE_TEST(GroupEditsTest)
#include "GroupEditsTest.moc"
