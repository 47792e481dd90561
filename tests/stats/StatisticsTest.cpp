// The expected values are SciPy 1.10's: hypergeom.sf, hypergeom.pmf, and binomtest().proportion_ci(method="wilson").

#include "stats/Statistics.h"
#include "tests/support/Registry.h"

#include <QTest>

using namespace flakescope;

class StatisticsTest : public QObject {
    Q_OBJECT

    static bool isClose(double value, double expected) { return std::abs(value - expected) <= expected * 1e-8; }

private slots:
    void fisherAgreesWithSciPy() {
        QVERIFY(isClose(fisherP({16, 92}, {0, 104}), 2.6087770580811965e-06));
        QVERIFY(isClose(fisherP({12, 96}, {0, 94}), 0.00019272707612106877));
        QVERIFY(isClose(fisherP({5, 5}, {0, 195}), 3.943761892315392e-10));
        QVERIFY(isClose(fisherP({3, 10}, {7, 10}), 0.9884929312173895));
        QVERIFY(isClose(fisherP({520, 5000}, {480, 5000}), 0.09679011140011735));
        QVERIFY(isClose(fisherP({60000, 100000}, {59000, 100000}), 2.6746665947393142e-06));
        QCOMPARE(fisherP({0, 10}, {3, 10}), 1.0);
    }

    void wilsonAgreesWithSciPy() {
        QVERIFY(isClose(Rate{21, 200}.low(), 0.06970748792681018) &&
                isClose(Rate{21, 200}.high(), 0.15518031991123044));
        QVERIFY(isClose(Rate{1, 3}.low(), 0.06149194472039626) && isClose(Rate{1, 3}.high(), 0.7923403991979523));
        QVERIFY(isClose(Rate{999, 1000}.high(), 0.9998234536293739));
        QVERIFY(isClose(Rate{0, 97}.high(), 0.0380940425259477));
    }

    void strataAddUp() {
        const std::vector<std::pair<Rate, Rate>> strata{{{5, 12}, {1, 18}}, {{3, 10}, {1, 15}}};
        QVERIFY(isClose(stratifiedP(strata), 0.006760795426462592));
        QVERIFY(isClose(stratifiedP(std::span(strata).first(1)), fisherP({5, 12}, {1, 18})));
    }

    void anOnsetStartsAtTheFirstDenseHit() {
        const Split split =
            bestSplit(std::vector<uint32_t>{20, 150, 153, 158, 160, 166, 171, 175, 180, 184, 190, 195, 199}, 200, 0.01);
        QCOMPARE(split.first, 150U);
        QCOMPARE(split.after, (Rate{12, 50}));
        QVERIFY(split.p <= 0.01);
    }

    /// One Fisher test at the best split would pass here; allowing for the search, it must not.
    void aLuckySplitIsNoOnset() {
        const std::vector<uint32_t> hits{30, 70, 120, 185, 192, 198};
        const Split split = bestSplit(hits, 200, 0.01);
        QVERIFY(fisherP(split.after, split.before) < 0.01);
        QVERIFY(split.p > 0.01);
    }
};

FLAKESCOPE_TEST(StatisticsTest)
#include "StatisticsTest.moc"
