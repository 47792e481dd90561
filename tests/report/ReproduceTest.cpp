#include "report/Reproduce.h"

#include "formats/commands/ShellWords.h"
#include "report/NextStep.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

#include <QProcess>

#include <algorithm>
#include <random>

using namespace flakescope;
using namespace flakescope::test;

class ReproduceTest : public QObject {
    Q_OBJECT

    /// The commands for the first group, a line each.
    static QString commandsFor(const LogFolder& folder) {
        const Snapshot snapshot = folder.snapshot();
        const Suspects suspects = findSuspects(snapshot);
        QStringList commands;
        for (const Reproduction& one : reproductionsOf(snapshot.collection(), snapshot.groups().at(0), &suspects.at(0)))
            commands << qs(one.command);
        return commands.join('\n');
    }

    static std::string pytestLog(const std::string& header, const std::vector<std::string>& tests) {
        std::string log = "==== test session starts ====\n" + header + "collected 9 items\n\n";
        for (const std::string& test : tests)
            log += test.ends_with(":fail") ? replaceAll(test, ":fail", " FAILED\n") : test + " PASSED\n";
        return log + "==== 1 passed in 0.05s ====\n";
    }

    /// Shuffled runs in which the last of the tests fails if the first two came before it.
    static void writePollutedRuns(const LogFolder& folder, const std::vector<std::string>& tests,
                                  const std::function<std::string(const std::vector<std::string>&)>& logOf) {
        std::mt19937 random(1);
        for (int run = 0; run < 150; ++run) {
            std::vector<std::string> order = tests;
            std::ranges::shuffle(order, random);
            const auto victim = std::ranges::find(order, tests.back());
            if (std::ranges::find(order, tests[0]) < victim && std::ranges::find(order, tests[1]) < victim)
                *victim += ":fail";
            folder.write("t" + std::to_string(run) + ".log", logOf(order));
        }
    }

    static QByteArray outputOfBash(const std::string& script) {
        QProcess bash;
        bash.start("bash", {"-c", qs(script)});
        bash.waitForFinished(-1);
        return bash.readAllStandardOutput();
    }

private slots:
    void aSessionDoesNotBorrowTheCommandOfAnotherStep() {
        const std::string known = "+ pytest -v lint\n" + pytestLog("", {"a.py::test_a"});
        const std::string action = "##[group]Run yard/retry@v3\n##[endgroup]\n" + pytestLog("", {"b.py::test_b:fail"});
        for (const std::string& log : {known + action, action + known}) {
            const LogFolder folder;
            folder.write("job.log", log);
            QCOMPARE(commandsFor(folder), QString());
        }
    }

    void afterManyRunsWithoutASuspectTheNextStepIsToAmplify() {
        const LogFolder folder;
        for (int run = 0; run < 100; ++run)
            folder.write(std::to_string(run) + ".log",
                         "+ ./kiln_test\n" + googleTestLog({run % 5 == 2 ? "a.B:fail" : "a.B"}));
        const Snapshot snapshot = folder.snapshot();
        const GroupTally& tally = snapshot.groups().at(0);
        const Suspects suspects = findSuspects(snapshot);
        QCOMPARE(qs(nextStepFor(snapshot, tally, &suspects.at(0)).command),
                 qs("flakescope-cli amplify --group " + snapshot.collection()[tally.group].id +
                    " -o conditions -- ./kiln_test"));
    }

    void offersTheRightCommandOrNone_data() {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("expected");
        const auto row = [](const std::string& echo, const std::string& session, const char* expected) {
            QTest::newRow(replaceAll(echo, "\n", " / ").c_str()) << qs(echo + '\n' + session) << expected;
        };
        const std::string plain = googleTestLog({"a.B:fail"});
        for (const char* echo :
             {"$ git clean -fdx && ./tests",
              "$ make; ./tests",
              "$ ./tests || ./report",
              "$ yes | ./tests",
              "$ ./tests < input",
              "$ ./tests > log --all",
              "$ ./tests | tee log; ./tidy",
              "$ ./tests &",
              "$ ./tests $ARGS",
              "$ ./tests \"`id`\"",
              "$ ./tests 'open",
              "$ ./tests \\",
              "$ ./tests --token ***",
              "$ D:\\a\\tests.exe",
              "$ ./tests \u202E'a'",
              "$ ./tests a\u200Bb",
              "$ if ./tests",
              "+ git clean -fdx",
              "+ sudo apt-get install x",
              "+ make clean",
              "$ ./build\n$ cd out && ./tests",
              "+ ./build\n+ set +x",
              "$ ./build # collapsed multi-line command",
              "$ ./build\n##[group]Run yard/retry@v3",
              "##[group]Run ./tools/retry\nwith:\n  times: 2\n##[endgroup]",
              "##[group]Run ./build\n./build\n./tests\nshell: /usr/bin/bash -e {0}\n##[endgroup]",
              "$ ./build\n##[group]Run cd out\ncd out\n./tests\nshell: /usr/bin/bash -e {0}\n##[endgroup]",
              "$ ./build\n##[group]Run cat old.log"})
            row(echo, plain, "");
        row("$ A='x y' ./t --gtest_filter=a.* \"q \\\" r\" 2>&1 | tee log", plain,
            "A='x y' ./t '--gtest_filter=a.*' 'q \" r'");
        row("$ ~/bin/t in/{a,b}.txt *.cfg '~' a#b # nightly", plain, "~/bin/t in/{a,b}.txt *.cfg '~' 'a#b'");
        row("+ ./t\n+ sed s/a/b/\n+ echo 'a; b'", plain, "./t");
        row("##[group]Run ./t\n^[[36;1m./t^[[0m\nshell: sh\n##[endgroup]", plain, "./t");
        row("$ source ci/test.sh", plain, "source ci/test.sh");
        row("##[group]Run # all\n# all\n./t \\\n  --all\nshell: /usr/bin/bash -e {0}\n##[endgroup]", plain,
            "./t --all");

        const std::string shuffled = "Note: Randomizing tests' orders with a seed of 47 .\n" + plain;
        row("+ ./t --gtest_shuffle --gtest_random_seed=0", shuffled, "./t --gtest_shuffle --gtest_random_seed=47");
        row("+ ./t --gtest_shuffle --port=47", shuffled, "./t --gtest_shuffle --port=47 --gtest_random_seed=47");
        row("+ GTEST_SHUFFLE=1 ./t", shuffled, "GTEST_SHUFFLE=1 ./t --gtest_random_seed=47");
        row("+ env GTEST_SHUFFLE=1 ./t", shuffled, "env GTEST_SHUFFLE=1 ./t --gtest_random_seed=47");
        row("$ export GTEST_SHUFFLE=1\n$ export A=b\n$ ./t", shuffled, "GTEST_SHUFFLE=1 ./t --gtest_random_seed=47");
        row("$ export GTEST_SHUFFLE=1\n$ unset GTEST_SHUFFLE\n$ ./t", plain, "./t");
        row("##[group]Run ./t\n./t\nshell: sh\nenv:\n  CC: gcc\n  GTEST_SHUFFLE: 1\n##[endgroup]", shuffled,
            "GTEST_SHUFFLE=1 ./t --gtest_random_seed=47");
        row("+ GTEST_SHUFFLE=1 /usr/bin/make", shuffled, "GTEST_SHUFFLE=1 GTEST_RANDOM_SEED=47 /usr/bin/make");
        row("+ ./t --gtest_shuffle=0", "Random seed: 5\n" + plain, "./t --gtest_shuffle=0");
        row("+ ./first --gtest_shuffle",
            replaceAll(shuffled, plain, googleTestLog({"a.A"})) + "+ ./second --gtest_shuffle\n" +
                replaceAll(shuffled, "47", "48"),
            "./second --gtest_shuffle");

        const std::string randomly = pytestLog("Using --randomly-seed=77\n", {"a.py::test_b:fail"});
        row("+ pytest -v -- tests", randomly, "pytest -v --randomly-seed=77 -- tests");
        row("+ uv run -- pytest --randomly-seed last", randomly, "uv run -- pytest --randomly-seed=77");
        row("+ timeout -s KILL 77 python3 -m pytest", randomly,
            "timeout -s KILL 77 python3 -m pytest --randomly-seed=77");
        row("+ tox -e pytest", randomly, "tox -e pytest");
        row("+ pip install pytest", randomly, "");
        for (const char* other :
             {"+ xargs rm -f", "+ kubectl delete ns ci", "+ /usr/bin/find /tmp/x -delete", "+ dropdb test"})
            row(other, randomly, "");
        row("+ pytest --random-order", pytestLog("Using --random-order-seed=6\n", {"a.py::test_b:fail"}),
            "pytest --random-order --random-order-seed=6");

        const std::string go =
            "-test.shuffle 179\n=== RUN   TestA\n--- FAIL: TestA (0.00s)\nFAIL\nFAIL\tyard/a\t0.003s\n";
        row("+ go test -shuffle on ./a", go, "go test -shuffle 179 ./a");
        row("+ go test --shuffle=on ./a", go, "go test --shuffle=179 ./a");
        row("+ ./a.test -test.shuffle=on", go, "./a.test -test.shuffle=179");
        row("+ GOFLAGS='-v -shuffle=on' make test", go, "GOFLAGS='-v -shuffle=179' make test");
        row("+ go test -shuffle=on ./...",
            "-test.shuffle 5\n=== RUN   TestZ\n--- PASS: TestZ (0.00s)\nPASS\nok  \tyard/z\t0.003s\n" + go,
            "go test -shuffle=on ./...");

        row("+ mvn test -Dsurefire.runOrder=random",
            "[INFO] Tests will run in random order. To reproduce ordering use flag -Dsurefire.runOrder.random.seed=31\n"
            "[INFO]  T E S T S\n[INFO] Running a.BTest\n"
            "[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! -- in a.BTest\n"
            "[ERROR] a.BTest.adds -- Time elapsed: 0.01 s <<< FAILURE!\n"
            "java.lang.AssertionError: 2\n\tat a.BTest.adds(BTest.java:7)\n\n[INFO] BUILD FAILURE\n",
            "mvn test -Dsurefire.runOrder=random -Dsurefire.runOrder.random.seed=31");
        const std::string rule = std::string(79, '-') + '\n';
        row("+ ./c --order rand --rng-seed time",
            "Randomness seeded to: 12\n\n" + std::string(79, '~') + "\nc is a Catch2 v3.4.0 host application.\n\n" +
                rule + "adds\n" + rule + "c.cpp:3\n" + std::string(79, '.') +
                "\n\nc.cpp:4: FAILED:\n  REQUIRE( a == b )\n\n" + std::string(79, '=') + "\ntest cases: 1 | 1 failed\n",
            "./c --order rand --rng-seed 12");
    }

    void offersTheRightCommandOrNone() {
        QFETCH(const QString, log);
        const LogFolder folder;
        folder.write("job.log", log.toStdString());
        QTEST(commandsFor(folder), "expected");
    }

    void namesEveryEarlierTestThatAFailureNeeds() {
        const LogFolder native;
        writePollutedRuns(native, {"Cache.Fill", "Store.Fill", "Io.Read", "Net.Dial", "Quota.Fits"},
                          [](const auto& order) {
                              return "+ ./t --gtest_shuffle --gtest_catch_exceptions=0\n" + googleTestLog(order);
                          });
        QCOMPARE(commandsFor(native).section('\n', 0, 0).replace("Store.Fill:Cache.Fill", "Cache.Fill:Store.Fill"),
                 "./t --gtest_catch_exceptions=0 --gtest_filter=Cache.Fill:Store.Fill:Quota.Fits --gtest_shuffle "
                 "--gtest_repeat=30");

        const LogFolder python;
        writePollutedRuns(
            python, {"a.py::one", "a.py::two", "b.py::x", "b.py::y", "c.py::fits[$x;y]"}, [](const auto& order) {
                return "+ pytest -c ci.ini -k 'not slow' tests\n" + pytestLog("Using --random-order-seed=6\n", order);
            });
        QCOMPARE(commandsFor(python).section('\n', 0, 0).replace("two a.py::one", "one a.py::two"),
                 "pytest -c ci.ini --random-order-bucket=none a.py::one a.py::two 'c.py::fits[$x;y]'");
    }

    void aNameThatWouldSelectOtherTestsIsNotPassedOn() {
        const LogFolder folder;
        writePollutedRuns(folder, {"Cache.*", "Store.Fill", "Io.Read", "Net.Dial", "Quota.Fits"},
                          [](const auto& order) { return "+ ./t\n" + googleTestLog(order); });
        QCOMPARE(commandsFor(folder), "./t");
    }

    void aShellReadsTheSameArgumentsFromWhatIsOffered() {
        const std::vector<std::string> pieces{"a",     "=", " ", " ", "'", "\"", "\\", "~",
                                              "{b,c}", "-", "#", "/", ";", "$",  "é"};
        std::mt19937 random(7);
        std::string logged;
        std::string offered;
        for (int accepted = 0; accepted < 400;) {
            std::string text = "printf '<%s>' ";
            for (auto count = random() % 9; count > 0; --count)
                text += pieces[random() % pieces.size()];
            if (const std::optional<ShellCommand> command = parseShellCommand(text)) {
                logged += text + "\necho\n";
                offered += command->spelling() + "\necho\n";
                ++accepted;
            }
        }
        QCOMPARE(outputOfBash(offered).count('\n'), 400);
        QCOMPARE(outputOfBash(offered).split('\n'), outputOfBash(logged).split('\n'));
    }
};

FLAKESCOPE_TEST(ReproduceTest)
#include "ReproduceTest.moc"
