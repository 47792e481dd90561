#include "compare/Alignment.h"
#include "compare/Pasted.h"
#include "run/Limits.h"
#include "tests/support/Compare.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

class AlignmentTest : public QObject {
    Q_OBJECT

    const Rules m_rules = defaultRules();
    FrameJudge m_judge{m_rules.frames};

    static std::vector<Frame> stack(const QString& functions) {
        std::vector<Frame> frames;
        for (const QString& name : functions.split(' ', Qt::SkipEmptyParts))
            frames.push_back({.function = name.toStdString()});
        return frames;
    }

    static QString shape(const Alignment& alignment) {
        QString signs;
        for (const AlignedRow& row : alignment.rows)
            signs += QString("=~-+").at(static_cast<int>(row.change));
        return signs;
    }

    static QString marked(const Alignment& alignment) {
        QStringList parts;
        for (const std::optional<FrameCell>& cell : alignment.rows.at(0).cells) {
            for (const auto& [from, to] : cell.value_or(FrameCell()).marks)
                parts << qs(cell.value_or(FrameCell()).text.substr(from, to - from));
        }
        return parts.join('|');
    }

private slots:
    void knownPairs_data() {
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<int>("percent");
        QTest::newRow("equal") << "a b c" << "a b c" << "===" << 100;
        QTest::newRow("inlined") << "a b c" << "a c" << "=-=" << 80;
        QTest::newRow("deeper") << "f g" << "f f f g" << "=++=" << 66;
        QTest::newRow("instantiated") << "f<int>() g" << "f<long>() g" << "~=" << 75;
        QTest::newRow("two reporters") << "f(int) g" << "f g()" << "==" << 100;
        QTest::newRow("unrelated") << "a b" << "c" << "--+" << 0;
        QTest::newRow("no stack") << "" << "a" << "+" << 0;
    }

    void knownPairs() {
        QFETCH(const QString, left);
        QFETCH(const QString, right);
        const Alignment alignment = align(stack(left), stack(right), m_judge);
        QTEST(shape(alignment), "expected");
        QTEST(static_cast<int>(alignment.likeness * 100), "percent");
    }

    void noiseCountsOnlyWhenSwitchedOn() {
        const std::vector<Frame> a{{.function = "f", .file = "/ci/one/a.cc", .address = 0x10, .line = 7}};
        const std::vector<Frame> b{{.function = "f", .file = "/ci/two/a.cc", .address = 0x20, .line = 9}};
        QCOMPARE(shape(align(a, b, m_judge)), "=");
        QCOMPARE(marked(align(a, b, m_judge, {.addresses = true})), "0x10|0x20");
        QCOMPARE(marked(align(a, b, m_judge, {.paths = true})), "one|two");
        QCOMPARE(marked(align(a, b, m_judge, {.lines = true})), "7|9");
    }

    void theHarnessIsFoldedAndDoesNotCount() {
        const QString harness = " testing::Test::Run() testing::TestInfo::Run() testing::TestSuite::Run()";
        const Alignment alignment = align(stack("a" + harness), stack("b" + harness), m_judge);
        QCOMPARE(alignment.folds.size(), 1U);
        QCOMPARE(alignment.folds[0].first, 2U);
        QCOMPARE(alignment.folds[0].count, 3U);
        QCOMPARE(alignment.likeness, 0.0);
    }

    void theLongestStacksAlign() {
        std::vector<Frame> left(limits::kFramesPerStack, {.function = "recurse"});
        std::vector<Frame> right = left;
        left.front().function = "top";
        right.back().function = "bottom";
        QCOMPARE(shape(align(left, right, m_judge)), '-' + QString(2047, '=') + '+');
    }

    void bareStacksAreReadInnermostFirst_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("innermost");
        QTest::newRow("gdb") << "#0  0x00005555 in inner () at a.c:3\n#1  0x00005556 in outer () at a.c:9" << "inner";
        QTest::newRow("cut short") << " 0x00005555 in inner () at a.c:3\n#7  0x00005556 in outer () at a.c:9"
                                   << "inner";
        QTest::newRow("faulthandler") << "File \"a.py\", line 3 in inner\n  File \"a.py\", line 9 in outer" << "inner";
        QTest::newRow("traceback") << "File \"a.py\", line 9, in outer\n    inner()\n  File \"a.py\", line 3, in inner"
                                   << "inner";
        QTest::newRow("JVM") << "\tat a.B.inner(B.java:3)\r\n\tat a.B.outer(B.java:9)" << "a.B.inner";
    }

    void bareStacksAreReadInnermostFirst() {
        QFETCH(const QString, text);
        QFETCH(const QString, innermost);
        const DiffSide side = readPasted(text.toStdString(), nullptr);
        QVERIFY(side);
        const std::vector<Frame> frames = side.incident().frames();
        QCOMPARE(frames.size(), 2U);
        QCOMPARE(qs(plainName(frames[0].function, frames[0].language)), innermost);
    }
};

FLAKESCOPE_TEST(AlignmentTest)
#include "AlignmentTest.moc"
