#include "tests/fuzz/Exercise.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QDir>

using namespace flakescope::test;

class FoundTest : public QObject {
    Q_OBJECT

private slots:
    void givesARunOrAProblem_data() {
        QTest::addColumn<QString>("file");
        for (const QFileInfo& file : QDir(qs(sourcePath("tests/fuzz/found"))).entryInfoList(QDir::Files))
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
    }

    void givesARunOrAProblem() {
        QFETCH(const QString, file);
        QVERIFY(exercise(readFile(file.toStdString())) > 0);
    }
};

FLAKESCOPE_TEST(FoundTest)
#include "FoundTest.moc"
