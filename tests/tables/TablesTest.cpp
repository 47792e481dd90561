#include "tables/Columns.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"
#include "views/Highlighter.h"

#include <QAbstractItemModelTester>

using namespace flakescope;
using namespace flakescope::test;

class TablesTest : public QObject {
    Q_OBJECT

    static SharedSnapshot example() { return std::make_shared<Snapshot>(exampleSnapshot()); }
    static QString cell(const TableModel& model, int row, int column) {
        return model.index(row, column).data().toString();
    }

private slots:
    void everyTableIsAWellBehavedModel() {
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        const SharedSnapshot snapshot = example();
        showRuns(model, snapshot, snapshot->runs());
        QCOMPARE(model.rowCount(), 201);
        model.sort(1, Qt::DescendingOrder);
        showGroups(model, snapshot);
        QCOMPARE(cell(model, 0, 1), "16 of 196");
        showOccurrences(model, snapshot, snapshot->groups()[1].occurrences);
        QCOMPARE(model.rowCount(), 5);
        showTests(model, {snapshot, &snapshot->tests()});
        QCOMPARE(model.rowCount(), 30);
        showHits(model, snapshot,
                 searchLogs(snapshot->collection(), snapshot->runs(), {"segmentation", Query::Syntax::Plain}));
        QCOMPARE(model.rowCount(), 16);
    }

    void sortingIsByValueAndKeepsTheSelection() {
        TableModel model;
        const SharedSnapshot snapshot = example();
        showRuns(model, snapshot, snapshot->runs());
        const QPersistentModelIndex kept = model.index(7, 1);
        const QString path = kept.data().toString();
        model.sort(0, Qt::AscendingOrder);
        QCOMPARE(cell(model, 20, 0), "crashed");
        QCOMPARE(cell(model, 21, 0), "failed");
        model.sort(1, Qt::DescendingOrder);
        QVERIFY(cell(model, 0, 1).startsWith("trial100_ptds"));
        QCOMPARE(kept.data().toString(), path);
    }

    void textFromLogsIsNoMarkup() {
        const LogFolder folder;
        folder.write("<img src=x>.log", googleTestLog({"a.B"}));
        const auto snapshot = std::make_shared<Snapshot>(folder.snapshot());
        TableModel model;
        showRuns(model, snapshot, snapshot->runs());
        VERIFY_CONTAINS(model.index(0, 1).data(Qt::ToolTipRole).toString(), "&lt;img src=x&gt;");
    }

    void theSyntaxDefinitionColoursVerdictsAndCrashes() {
        const auto colourAt = [](const QString& line, qsizetype column, bool onDark) {
            for (const QTextLayout::FormatRange& range : highlight(line, onDark)) {
                if (column >= range.start && column < range.start + range.length)
                    return range.format.foreground().color();
            }
            return QColor();
        };
        const QColor passed = colourAt("a PASSED", 3, false);
        const QColor fatal = colourAt("Fatal Python error: Aborted", 3, false);
        QVERIFY(passed.green() > passed.red());
        QVERIFY(fatal.red() > fatal.green());
        QVERIFY(!colourAt("a PASSED", 0, false).isValid());
        QVERIFY(colourAt("a PASSED", 3, true) != passed);
    }
};

FLAKESCOPE_TEST(TablesTest)
#include "TablesTest.moc"
