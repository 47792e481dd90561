#include "tests/fuzz/Exercise.h"
#include "tests/fuzz/OtherInput.h"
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
        const std::string bytes = readFile(file.toStdString());
        if (exerciseOtherInput(bytes).has_value()) // which throws, or trips a sanitizer, if the fault is back
            return;
        const Exercised result = exercise(bytes);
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

    void eachOtherSeedGetsPastItsReadersChecks() {
        const QFileInfoList seeds = QDir(qs(sourcePath("tests/fuzz/seeds/other"))).entryInfoList(QDir::Files);
        QVERIFY(!seeds.empty());
        for (const QFileInfo& seed : seeds)
            QVERIFY2(exerciseOtherInput(readFile(seed.filePath().toStdString())) == true, qPrintable(seed.fileName()));
        QVERIFY(exerciseOtherInput("--- history\nruns.outcome=other") == false);
        QVERIFY(exerciseOtherInput("--- state\nother") == false);
        QCOMPARE(exercise(kSomeLog).selections, 1U);
    }

    void rulesWithoutALogAreAppliedToo() {
        QCOMPARE(exercise(R"({"version": 1})").groups, 2U);
        QCOMPARE(exercise(R"({"version": 1, "prefixes": ["^.+"]})").groups, 0U);
    }
};

FLAKESCOPE_TEST(FoundTest)
#include "FoundTest.moc"
