#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

#include <csignal>
#include <memory>
#include <stdexcept>

using namespace flakescope;
using namespace flakescope::test;

// The bodies come after the class, as moc cannot read their scripts.
class BisectCommandTest : public QObject {
    Q_OBJECT

private slots:
    void itFollowsTheNewGroupAndLeavesTheRepositoryAlone();
    void theCulpritMayBeOnABranchOrBeAMerge_data();
    void theCulpritMayBeOnABranchOrBeAMerge();
    void aCulpritAmongSkippedCommitsIsNotGuessed();
    void trialsThatNeverReachTheTestsAreNoMisses_data();
    void trialsThatNeverReachTheTestsAreNoMisses();
    void aBugIsFollowedAcrossARenamedFunction();
    void aBugIsFollowedAcrossBuildsWithoutSymbols();
    void submodulesFollowTheirCommits();
    void theVariableOfTheWorkingDirectoryIsTheCheckouts();
    void itSaysWhenItCannotTell();
    void itGoesOnAfterASignal_data();
    void itGoesOnAfterASignal();
    void badInputIsRefused();
};

namespace {

QString bisectLine(const QString& options) {
    return "cd sub; bisect --good c0 --bad main " + options + " -- sh test.sh";
}

/// A repository in repo/ of a folder. Shell lines run in there, with $T as the folder.
class Project {
public:
    /// In `history`, `c NAME` commits all files and tags the commit, and `upTo A B` makes the commits cA to cB.
    explicit Project(const QString& history) {
        // Its bugs go by a count of the trials, so that they are intermittent and the tests are not.
        m_folder.write("repo/sub/test.sh", R"sh(
            echo >>"$T/count"; count=$(wc -l <"$T/count")
            fail() { printf '[ RUN      ] %s\n[  FAILED  ] %s (0 ms)\n' $1 $1; status=1; }
            status=0
            [ -e ../old ] && [ $((count % 3)) != 0 ] && fail a.Old
            [ -e ../bug ] && [ $((count % 2)) = 0 ] && fail a.New
            exit $status
        )sh");
        const CliResult made = shell(R"sh(set -e
            c() { git add -A; git commit -q --allow-empty -m "${2:-$1}"; git tag "$1"; }
            upTo() { for i in $(seq $1 $2); do echo $i >number; c c$i; done; }
            git init -q -b main
        )sh" + history);
        if (made.status != 0)
            throw std::runtime_error(made.err.toStdString());
    }

    std::unique_ptr<QProcess> start(const QString& line) const {
        auto process = std::make_unique<QProcess>();
        process->setWorkingDirectory(qs(m_folder.path("repo")));
        process->start("sh", {"-c", R"sh(unset $(git rev-parse --local-env-vars)
            export T="$0" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES="$0"
            export GIT_AUTHOR_NAME=A GIT_AUTHOR_EMAIL=a@example.org GIT_COMMITTER_NAME=A EMAIL=a@example.org
            cli=$1; bisect() { exec "$cli" bisect -o "$T/out" --format json "$@"; }
        )sh" + line,
                              qs(m_folder.path()), qs(programPath("flakescope-cli"))});
        return process;
    }
    CliResult shell(const QString& line) const {
        const std::unique_ptr<QProcess> process = start(line);
        process->waitForFinished(-1);
        return {process->exitCode(), process->readAllStandardOutput(), process->readAllStandardError()};
    }
    CliResult bisect(const QString& options = {}) const { return shell(bisectLine(options)); }
    QString ask(const QString& line) const { return shell(line).out.trimmed(); }
    QString hashOf(const QString& revision) const { return ask("git rev-parse " + revision); }

private:
    LogFolder m_folder;
};

/// The subject of the commit that was found, or else the verdict.
QString answerOf(const CliResult& result) {
    const QJsonObject json = result.json();
    if (result.status != 0)
        return result.err;
    return json["verdict"] == "found" ? json["candidates"][0]["subject"].toString() : json["verdict"].toString();
}

} // namespace

void BisectCommandTest::itFollowsTheNewGroupAndLeavesTheRepositoryAlone() {
    const Project project(R"sh(touch old; upTo 0 6; touch bug; c culprit '<b>*bold*'; upTo 8 12
        echo stashed >number; git stash -q; echo staged >number; git add number; echo edited >number
        for hook in post-checkout reference-transaction; do
            printf '#!/bin/sh\ntouch "$T/hooked"' >"$T/$hook"; chmod +x "$T/$hook"
        done
        git config core.hooksPath "$T")sh");
    const QString state = "find . -type f -exec cksum {} + | sort; find . | sort; ls $T/hooked";
    const QString before = project.ask(state);
    const QString line = R"sh(export GIT_DIR="$PWD/.git" GIT_WORK_TREE="$PWD" GIT_INDEX_FILE="$PWD/.git/index"
        )sh" + bisectLine(R"sh(--json-progress --build 'git reset -q --hard; git rev-parse HEAD >>built')sh");
    const CliResult result = project.shell(line);
    QCOMPARE(answerOf(result), "<b>*bold*");
    const QJsonObject json = result.json();
    QCOMPARE(json["commit"].toString(), project.hashOf("culprit"));
    QVERIFY(json["probability"].toDouble() >= 0.95 && json["title"].toString().contains("a.New"));
    QCOMPARE(project.ask(state), before);
    // What builds leave stays, and each trial names the commit that it ran.
    QCOMPARE(project.ask("sort -u $T/out/.flakescope/checkout/sub/built"),
             project.ask("cat $T/out/*.log | sed -n 's/.*commit=//p' | sort -u"));
    QCOMPARE(project.ask("cat $T/out/*.log | grep -c checkout="), "0");

    const QJsonArray bars = QJsonDocument::fromJson(result.err.trimmed().section('\n', -1).toUtf8())["bars"].toArray();
    QCOMPARE(bars.size(), 12);
    QVERIFY(bars[6]["label"].toString().endsWith("<b>*bold*") && bars[6]["value"].toDouble() >= 0.95);

    QCOMPARE(project.shell(line).out, result.out);
    QCOMPARE(project.ask("wc -l <$T/count").toInt(), json["runs"].toInt());
    QVERIFY(project.ask("cat $T/out/.flakescope/result.md").contains("`<b>*bold*`"));
}

void BisectCommandTest::theCulpritMayBeOnABranchOrBeAMerge_data() {
    QTest::addColumn<QString>("onBranch");
    QTest::addColumn<QString>("inMerge");
    QTest::addColumn<QString>("culprit");
    QTest::newRow("branch") << "touch bug" << "true" << "s2";
    QTest::newRow("merge") << "true" << "touch bug" << "merge";
}
void BisectCommandTest::theCulpritMayBeOnABranchOrBeAMerge() {
    QFETCH(QString, onBranch);
    QFETCH(QString, inMerge);
    QFETCH(QString, culprit);
    const Project project("c root; upTo 0 3; git checkout -qb side root; c s1; " + onBranch +
                          "; c s2; c s3; git checkout -q main; git merge -q --no-commit side; " + inMerge +
                          "; c merge; upTo 4 5");
    // A checkout that changed under a trial would make it fail in another way.
    const CliResult result = project.shell(R"sh(bisect --good c0 --bad main -j 3 -- sh -c '
        head=$(cat .git/HEAD); sleep 0.02; [ $head = $(cat .git/HEAD) ] || touch "$T/moved"; ! [ -e bug ]')sh");
    QCOMPARE(answerOf(result), culprit);
    QCOMPARE(project.ask("ls $T/moved"), "");
}

void BisectCommandTest::aCulpritAmongSkippedCommitsIsNotGuessed() {
    const Project project("upTo 0 3; touch broken; c c4; touch bug; c c5; rm broken; upTo 6 9");
    const QString build = "--build 'git rev-parse HEAD >>$T/builds; ! [ -e ../broken ]'";
    const CliResult result = project.bisect(build);
    QCOMPARE(answerOf(result), "inconclusive");
    QVERIFY(result.json()["commit"].isNull());
    QStringList subjects;
    for (const auto& candidate : result.json()["candidates"].toArray())
        subjects << candidate.toObject()["subject"].toString();
    QCOMPARE(subjects, (QStringList{"c4", "c5", "c6"}));
    const QString builds = project.ask("cat $T/builds");
    QCOMPARE(project.bisect(build).out, result.out);
    QCOMPARE(project.ask("cat $T/builds"), builds);
}

void BisectCommandTest::trialsThatNeverReachTheTestsAreNoMisses_data() {
    QTest::addColumn<QString>("script");
    QTest::newRow("125") << "exit 125";
    QTest::newRow("compile error") << "echo \"a.c:1:1: error: expected expression\"; exit 1";
}
void BisectCommandTest::trialsThatNeverReachTheTestsAreNoMisses() {
    QFETCH(QString, script);
    const Project project("upTo 0 2; touch bug; echo '" + script +
                          "' >sub/test.sh; upTo 3 4; git checkout -q c0 sub; upTo 5 7");
    const CliResult result = project.bisect();
    QCOMPARE(answerOf(result), "inconclusive");
    QCOMPARE(result.json()["candidates"].toArray().size(), 3);
    QCOMPARE(result.json()["skipped"].toArray().size(), 2);
}

void BisectCommandTest::aBugIsFollowedAcrossARenamedFunction() {
    const Project project(R"sh(
        crash() { echo "echo '*** SIGSEGV received at time=1900000000 on cpu 1 ***'
            echo '    @     0x4011aa  64  $1()'; exit 139" >sub/test.sh; }
        upTo 0 1; crash load; upTo 2 5; crash fetch; upTo 6 8)sh");
    QCOMPARE(answerOf(project.bisect()), "c2");
}

void BisectCommandTest::aBugIsFollowedAcrossBuildsWithoutSymbols() {
    const Project project(R"sh(upTo 0 2
        echo 'echo "*** SIGSEGV received at time=1900000000 on cpu 1 ***"
            echo "#0 0x55d0c0a01$(cat ../number)a0 (/opt/app+0x1$(cat ../number)a0)"; exit 139' >sub/test.sh
        upTo 3 8)sh");
    QCOMPARE(answerOf(project.bisect()), "c3");
}

void BisectCommandTest::submodulesFollowTheirCommits() {
    const Project project(R"sh(git init -q lib; git -C lib commit -q --allow-empty -m good
        git submodule -q add ./lib lib; git submodule -q absorbgitdirs; upTo 0 2
        touch lib/bug; git -C lib add bug; git -C lib commit -qm bad; upTo 3 5)sh");
    QCOMPARE(answerOf(project.shell("bisect --good c0 --bad main -- test ! -e lib/bug")), "c3");
}

void BisectCommandTest::theVariableOfTheWorkingDirectoryIsTheCheckouts() {
    const Project project("upTo 0 1");
    project.shell("bisect --good c0 --bad main --max-runs 1 -- printenv PWD");
    QCOMPARE(project.ask("grep -c '^/.*/checkout$' $T/out/*.log"), "1");
}

void BisectCommandTest::itSaysWhenItCannotTell() {
    const Project project("touch old; upTo 0 4");
    const CliResult few = project.bisect("--max-runs 4");
    QCOMPARE(answerOf(few), "inconclusive");
    QCOMPARE(few.json()["runs"].toInt(), 4);
    const CliResult same = project.bisect("--group " + few.json()["group"].toString());
    QCOMPARE(answerOf(same), "no_difference");
    QVERIFY(same.json()["commit"].isNull());
    const CliResult unseen = project.shell("rm -r $T/out; " + bisectLine("--max-runs 2 --group 0123456789ab"));
    QCOMPARE(answerOf(unseen), "inconclusive");
    QVERIFY(project.ask("cat $T/out/.flakescope/result.md").contains("stacks here too"));
}

void BisectCommandTest::itGoesOnAfterASignal_data() {
    QTest::addColumn<int>("number");
    QTest::newRow("stop") << SIGTERM;
    QTest::newRow("kill") << SIGKILL;
}
void BisectCommandTest::itGoesOnAfterASignal() {
    QFETCH(int, number);
    const Project project("upTo 0 2; touch bug; upTo 3 7");
    const QString build = "--build 'echo >>$T/builds; [ $(wc -l <$T/builds) != 2 ] || exec sleep 900'";
    const std::unique_ptr<QProcess> process = project.start(bisectLine(build));
    QTRY_COMPARE_WITH_TIMEOUT(project.ask("wc -l <$T/builds"), "2", 60'000);
    QCOMPARE(::kill(static_cast<pid_t>(process->processId()), number), 0);
    process->waitForFinished(-1);
    project.shell("flock $T/out/.flakescope touch $T/out/.flakescope/checkout/.git/index.lock");
    const CliResult result = project.bisect(build);
    QCOMPARE(answerOf(result), "c3");
    QVERIFY(result.json()["skipped"].toArray().isEmpty());
    QCOMPARE(project.ask("git worktree list | wc -l"), "1");

    project.shell("git commit -q --allow-empty -m later");
    QVERIFY(project.bisect(build).err.contains("holds another experiment"));
}

void BisectCommandTest::badInputIsRefused() {
    const Project project("upTo 0 2; git checkout -qb side c0; c s1; git checkout -q main; touch untracked");
    const std::vector<std::pair<QString, QString>> cases{
        {"bisect --good nothing --bad main -- true", "--good nothing: this repository has no such commit"},
        {"bisect --good c0 --bad main:sub -- true", "--bad main:sub: this repository has no such commit"},
        {"bisect --good c0..c1 --bad main -- true", "no such commit"},
        {"bisect --good=--all --bad main -- true", "cannot start with '-'"},
        {"bisect --good main --bad c0 -- true", "swapped"},
        {"bisect --good s1 --bad main -- true", "not an ancestor of --bad main; their merge base is"},
        {"bisect --good c2 --bad main -- true", "the same commit"},
        {"cd ..; bisect --good c0 --bad main -- true", "must be run in a git repository"},
        {"bisect --good c0 --bad main --build false -- true", "its build failed"},
        {"bisect --good c0 --bad main -- ./untracked",
         "with --build. What is neither committed nor built needs an absolute path"}};
    for (const auto& [line, complaint] : cases) {
        const CliResult result = project.shell(line);
        QVERIFY2(result.status == 2 && result.err.contains(complaint), qPrintable(line + ": " + result.err));
    }
}

FLAKESCOPE_TEST(BisectCommandTest)
#include "BisectCommandTest.moc"
