#include "tests/cli/ShrinkProject.h"
#include "tests/support/Registry.h"

#include <QJsonDocument>

using namespace flakescope;
using namespace flakescope::test;

// With GoogleTest. The bodies come after the class, as moc cannot read their sources.
class ShrinkCommandTest : public QObject {
    Q_OBJECT

    ShrinkProject m_project;

    QString answer(const QString& command, const QString& options = {}) const {
        return ShrinkProject::answerOf(m_project.shrink(command, options));
    }

private slots:
    void initTestCase();
    void oneAmong1024TakesFourteenRuns();
    void theSeedOfTheLogKeepsItsOrder();
    void aSegfaultIsFollowed();
    void twoCulpritsAreBothNeeded();
    void aVictimMayFailAlone();
    void aBugThatShowsOneTimeInTenIsFound();
    void itGoesOnFromItsFolder();
    void anotherFailureIsNoHit();
    void testsThatDidNotRunAreNoMisses();
    void suspectsComeFromTheLogsBesideIt();
    void ctestSelectsItsOwnTests();
    void badInputIsRefused();
};

void ShrinkCommandTest::initTestCase() {
    // Mill.tN for N below $COUNT. Those in $NEEDS spoil Mill.victim, which $EVERY makes strike only so often.
    m_project.write("mill.cc", R"(#include <gtest/gtest.h>
#include <algorithm>
#include <fstream>
std::string setting(const char* name, const char* usual) { return getenv(name) ? getenv(name) : usual; }
int done = 0;
bool isDue() {
    int count = 0;
    if (!getenv("EVERY")) return true;
    std::ifstream("count") >> count;
    std::ofstream("count") << count + 1;
    return count % atoi(getenv("EVERY")) == 0;
}
struct Step : testing::Test {
    std::string name;
    explicit Step(std::string name) : name(name) {}
    void TestBody() override {
        const std::string needs = setting("NEEDS", "t3,");
        done += needs.find(name + ",") != needs.npos;
        if (name != "victim" || done < std::count(needs.begin(), needs.end(), ',') || !isDue()) return;
        if (getenv("CRASH")) *(volatile int*)nullptr = 1;
        FAIL() << "the stone is worn";
    }
};
int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const int count = stoi(setting("COUNT", "12"));
    for (int i = 0; i <= count; ++i) {
        const std::string name = i < count ? "t" + std::to_string(i) : "victim";
        testing::RegisterTest("Mill", name.c_str(), nullptr, nullptr, "mill.cc", 1, [=] { return new Step(name); });
    }
    return RUN_ALL_TESTS();
}
)");
    const CliResult built = m_project.shell("c++ mill.cc -o mill -lgtest -pthread");
    QVERIFY2(built.status == 0, qPrintable(built.err));
}

void ShrinkCommandTest::oneAmong1024TakesFourteenRuns() {
    const CliResult result = m_project.shrink("env COUNT=1024 NEEDS=t345, ./mill '--gtest_filter=Mill.*'");
    QCOMPARE(ShrinkProject::answerOf(result), "found: Mill.t345 > Mill.victim");
    QCOMPARE(result.json()["runs"].toInt(), 14);
    QCOMPARE(result.json()["command"].toString(),
             "env COUNT=1024 NEEDS=t345, ./mill --gtest_filter=Mill.t345:Mill.victim");
    QVERIFY(m_project.replay(result).contains("the stone is worn"));
    QVERIFY(m_project.shell("grep -h ' command ' out/*.log").out.contains("--gtest_flagfile="));
}

void ShrinkCommandTest::theSeedOfTheLogKeepsItsOrder() {
    // The bad order is that of a later repetition, and the command has no seed.
    const CliResult result = m_project.shell(R"sh(rm -rf out; seed=1
        until [ $(./mill --gtest_shuffle --gtest_random_seed=$seed >/dev/null; echo $?) = 0 ]; do seed=$((seed + 1)); done
        ./mill --gtest_shuffle --gtest_random_seed=$seed --gtest_repeat=2 >bad.log &&
            ./mill --gtest_shuffle --gtest_random_seed=$seed --gtest_repeat=20 >bad.log
        shrink -j 3 -- ./mill --gtest_shuffle --gtest_repeat=20)sh");
    QCOMPARE(ShrinkProject::answerOf(result), "found: Mill.t3 > Mill.victim");
    QVERIFY(result.json()["command"].toString().contains("--gtest_random_seed="));
    QVERIFY(m_project.replay(result).contains("the stone is worn"));
}

void ShrinkCommandTest::aSegfaultIsFollowed() {
    QCOMPARE(answer("env CRASH=1 ./mill"), "found: Mill.t3 > Mill.victim");
}

void ShrinkCommandTest::twoCulpritsAreBothNeeded() {
    QCOMPARE(answer("env COUNT=6 NEEDS=t1,t4, ./mill --gtest_brief=1"), "found: Mill.t1, Mill.t4 > Mill.victim");
}

void ShrinkCommandTest::aVictimMayFailAlone() {
    const CliResult result = m_project.shrink("env NEEDS= ./mill");
    QCOMPARE(ShrinkProject::answerOf(result), "alone:  > Mill.victim");
    QCOMPARE(result.json()["runs"].toInt(), 1);
}

void ShrinkCommandTest::aBugThatShowsOneTimeInTenIsFound() {
    QCOMPARE(answer("env COUNT=4 EVERY=10 ./mill"), "found: Mill.t3 > Mill.victim");
}

void ShrinkCommandTest::itGoesOnFromItsFolder() {
    const CliResult few = m_project.shrink("./mill --gtest_brief=1", "--max-runs 3");
    QCOMPARE(ShrinkProject::answerOf(few), "inconclusive:  > Mill.victim");
    QVERIFY(m_project.replay(few).contains("the stone is worn"));
    // As after a kill, the last log has no end.
    const QString line = "shrink --json-progress -- ./mill --gtest_brief=1";
    const CliResult result = m_project.shell("sed -i '6,$d' $(ls out/*.log | tail -1); " + line);
    QCOMPARE(ShrinkProject::answerOf(result), "found: Mill.t3 > Mill.victim");
    QCOMPARE(m_project.shell("ls out | wc -l").out.toInt(), 15);
    const QJsonDocument progress = QJsonDocument::fromJson(result.err.trimmed().section('\n', -1).toUtf8());
    QCOMPARE(progress["bars"][0]["label"].toString(), "Mill.t3");
    QCOMPARE(m_project.shell(line).out, result.out);
    QVERIFY(m_project.shell("NEEDS= COUNT=2 ./mill >bad.log; " + line).err.contains("holds another experiment"));
}

void ShrinkCommandTest::anotherFailureIsNoHit() {
    const CliResult result = m_project.shell("rm -rf out; ./mill >bad.log; shrink --max-runs 6 -- env CRASH=1 ./mill");
    QCOMPARE(ShrinkProject::answerOf(result), "not_reproduced:  > Mill.victim");
    QVERIFY(result.json()["command"].isNull());
    QVERIFY(m_project.shell("cat out/.flakescope/result.md").out.contains("went wrong in another way"));
}

void ShrinkCommandTest::testsThatDidNotRunAreNoMisses() {
    const CliResult result = m_project.shell("rm -rf out; ./mill >bad.log; shrink --max-runs 6 -- env COUNT=3 ./mill");
    QCOMPARE(ShrinkProject::answerOf(result), "inconclusive:  > Mill.victim");
    QVERIFY(m_project.shell("cat out/.flakescope/result.md").out.contains("`Mill.t3`"));
}

void ShrinkCommandTest::suspectsComeFromTheLogsBesideIt() {
    const CliResult result = m_project.shell(R"sh(rm -rf out; mkdir logs
        for seed in $(seq 40); do ./mill --gtest_shuffle --gtest_random_seed=$seed >logs/$seed.log || from=logs/$seed.log; done
        shrink --max-runs 2 -- ./mill)sh");
    QCOMPARE(result.json()["suspects"].toArray(), QJsonArray{"Mill.t3"});
    QCOMPARE(result.json()["shortest"].toArray(), QJsonArray{"Mill.t3"});
}

void ShrinkCommandTest::ctestSelectsItsOwnTests() {
    m_project.write("b/CTestTestfile.cmake", R"(
        add_test(prepare true)
        set_tests_properties(prepare PROPERTIES FIXTURES_SETUP ready)
        add_test([=[a (c++) $one]=] touch dirty)
        add_test(second true)
        add_test(grinds sh -c [=[rm dirty 2>/dev/null || exit 0; NEEDS= COUNT=1 ../mill]=])
        set_tests_properties(grinds PROPERTIES FIXTURES_REQUIRED ready)
        add_test(last true))");
    QCOMPARE(answer("ctest --test-dir b -E last --output-on-failure"), "found: a (c++) $one > grinds");
    QCOMPARE(m_project.shrink("ctest --test-dir b -V", "--max-runs 2").json()["shortest"].toArray().size(), 3);
}

void ShrinkCommandTest::badInputIsRefused() {
    m_project.shell(
        "./mill >bad.log; NEEDS=none, ./mill >good.txt; echo 'a.c:1:1: error: expected expression' >cc.txt");
    const std::vector<std::pair<QString, QString>> cases{
        {"from=none.log; shrink -- ./mill", "none.log"},
        {"from=.; shrink -- ./mill", "takes one log"},
        {"from=good.txt; shrink -- ./mill", "good.txt has no crash or failure"},
        {"from=bad.log:2; shrink -- ./mill", "at line 2"},
        {"from=cc.txt; shrink -- ./mill", "cc.txt"},
        {"shrink -- true", "did not run Mill.victim"},
        {"shrink -- sh -c ./mill", "does not pass its arguments on"}};
    for (const auto& [line, complaint] : cases) {
        const CliResult result = m_project.shell("rm -rf out; " + line);
        QVERIFY2(result.status == 2 && result.err.contains(complaint), qPrintable(line + ": " + result.err));
    }
}

FLAKESCOPE_TEST(ShrinkCommandTest)
#include "ShrinkCommandTest.moc"
