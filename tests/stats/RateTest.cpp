// Intervals, and how rates are written.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

class RateTest : public QObject {
    Q_OBJECT

private slots:
    void wilsonInterval_data() {
        QTest::addColumn<uint>("hits");
        QTest::addColumn<uint>("of");
        QTest::addColumn<double>("low");
        QTest::addColumn<double>("high");
        QTest::newRow("some") << 21U << 200U << 0.0697 << 0.1552;
        QTest::newRow("none") << 0U << 97U << 0.0 << 0.0381;
        QTest::newRow("all") << 10U << 10U << 0.7225 << 1.0;
    }
    void wilsonInterval() {
        QFETCH(const uint, hits);
        QFETCH(const uint, of);
        const Rate rate{hits, of};
        QTEST(std::round(rate.low() * 1e4) / 1e4, "low");
        QTEST(std::round(rate.high() * 1e4) / 1e4, "high");
    }

    void roundingNeverClaimsNoneOrAll() {
        QCOMPARE(qs(percentText(0)), "0%");
        QCOMPARE(qs(percentText(1)), "100%");
        QVERIFY(percentText(1e-6) != "0%" && percentText(1e-6) != "0.0%");
        QVERIFY(!percentText(1 - 1e-6).starts_with("100"));
    }
};

FLAKESCOPE_TEST(RateTest)
#include "RateTest.moc"
