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
        const Exercised result = exercise(readFile(file.toStdString()));
        QVERIFY(result.runs + result.problems > 0);
    }

    void theRulesOfEachSeedChangeHowItsLogIsRead() {
        const QFileInfoList seeds = QDir(qs(sourcePath("tests/fuzz/seeds"))).entryInfoList(QDir::Files);
        QVERIFY(!seeds.empty());
        for (const QFileInfo& seed : seeds) {
            const std::string bytes = readFile(seed.filePath().toStdString());
            const std::string withoutRules = R"({"version": 1})" + bytes.substr(bytes.find(kBeforeLog));
            QVERIFY2(exercise(bytes).groups > exercise(withoutRules).groups, qPrintable(seed.fileName()));
        }
    }

    void rulesWithoutALogAreAppliedToo() {
        QCOMPARE(exercise(R"({"version": 1})").groups, 2U);
        QCOMPARE(exercise(R"({"version": 1, "prefixes": ["^.+"]})").groups, 0U);
    }
};

FLAKESCOPE_TEST(FoundTest)
#include "FoundTest.moc"
