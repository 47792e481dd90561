#include "tests/gui/Window.h"

#include "app/gui/trials/TrialDialog.h"
#include "app/gui/trials/TrialWindow.h"
#include "text/Strings.h"

#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTextEdit>

using namespace flakescope;
using namespace flakescope::test;

// The bodies come after the class, as moc cannot read their scripts.
class TrialsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete); }

    void trialsArePausedStoppedAndGoneOnWith();
    void aCommandFromALogRunsOnlyOnceItIsAgreedTo();
    void aSilentCrashIsAmplifiedWithoutStacks();
    void aGroupIsBisected();
    void closingAsksAndLeavesNothingRunning();
    void anErrorIsShownAndCanBeMended();
    void onlyWhatNeedsAShellGetsOne();
    void aResultIsReadBackAsItWasWritten();
};

namespace {

constexpr int kPatience = 60'000;

void fillIn(Window& window, const QString& field, const QString& text) {
    QWidget& edit = window.widget(field);
    QTest::keyClick(&edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&edit, text);
}

void askForTrials(Window& window, const LogFolder& folder, const QString& command) {
    window.click("Run Trials…");
    fillIn(window, "Command", command);
    fillIn(window, "Working directory", qs(folder.path()));
}

bool comesToState(Window& window, const QString& state) {
    return QTest::qWaitFor([&] { return window.textOf("State of the trials") == state; }, kPatience);
}

QString contentOf(const std::string& path) {
    QFile file(qs(path));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

/// Its letter in /proc; empty if there is no such process.
QString stateOfProcess(const QString& id) {
    return contentOf("/proc/" + id.toStdString() + "/stat").section(") ", 1).left(1);
}

/// Two trials fail. The third leaves its process id, and waits until there is a file `go`.
void writeWaitingScript(const LogFolder& folder) {
    folder.write("t.sh", R"sh(
        echo >>count
        [ $(wc -l <count) -le 2 ] && exit 1
        [ -e go ] && exit 0
        echo $$ >pid
        exec sleep 600
    )sh");
}

QString outputOfShell(const std::string& directory, const QString& script) {
    QProcess shell;
    shell.setWorkingDirectory(qs(directory));
    shell.start("sh", {"-ec", "unset $(git rev-parse --local-env-vars)\n" + script});
    if (!shell.waitForFinished(-1) || shell.exitCode() != 0)
        throw std::runtime_error(shell.readAllStandardError().toStdString());
    return QString::fromUtf8(shell.readAllStandardOutput()).trimmed();
}

std::string trialLogOf(const std::string& command, const std::string& output) {
    return "# flakescope repeat: format 1\n# flakescope repeat: command " + command + '\n' + output +
           "# flakescope repeat: ended after 1.000 s: exit status 1\n";
}

void exportResult(Window& window, const QString& format, const std::string& path) {
    QMenu& menu = *window.widget<QPushButton>("Export the result").menu();
    menu.popup({});
    for (QAction* action : menu.actions()) {
        if (action->text().contains(format))
            menu.setActiveAction(action);
    }
    QTest::keyClick(&menu, Qt::Key_Return);
    auto* name = window.findChild<QLineEdit*>("fileNameEdit");
    if (!name)
        throw std::runtime_error("no file was asked for");
    name->setText(qs(path));
    QTest::keyClick(name, Qt::Key_Return);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

} // namespace

void TrialsTest::trialsArePausedStoppedAndGoneOnWith() {
    const LogFolder folder;
    writeWaitingScript(folder);
    Window window;
    askForTrials(window, folder, "sh t.sh");
    fillIn(window, "Output folder", "my logs");
    fillIn(window, "Trials", "5");
    const QString call = "cd " + qs(shellQuoted(folder.path())) +
                         " && flakescope-cli repeat --output 'my logs' --count 5 --stacks -- sh t.sh";
    QCOMPARE(window.widget<QTextEdit>("What will be run").toPlainText(), call);
    QTest::keyClick(&window.widget("Take the stacks of a crash or a hang"),
                    Qt::Key_Space); // a traced process stops differently
    QTest::keyClick(&window.widget("Command"), Qt::Key_Return);

    QTRY_VERIFY_WITH_TIMEOUT(!contentOf(folder.path("pid")).isEmpty(), kPatience);
    const QString trial = contentOf(folder.path("pid"));
    QTRY_VERIFY_WITH_TIMEOUT(window.textOf("Trials done").startsWith("2 trials done"), kPatience);
    const auto& chart = window.widget<ChartView>("What the trials show");
    QTRY_VERIFY_WITH_TIMEOUT(
        !chart.chart()->targets().empty() && chart.chart()->targets()[0].describe().contains("2 of 2"), kPatience);
    window.click("Pause");
    QTRY_COMPARE_WITH_TIMEOUT(stateOfProcess(trial), "T", kPatience);
    QCOMPARE(window.textOf("State of the trials"), "Paused");
    window.click("Resume");
    QTRY_COMPARE_WITH_TIMEOUT(stateOfProcess(trial), "S", kPatience);
    window.click("Pause");
    window.click("Stop");
    QVERIFY(comesToState(window, "Stopped"));
    QCOMPARE(stateOfProcess(trial), "");
    VERIFY_CONTAINS(window.textOf("Answer"), "Stopped after 2 of 5 trials");

    folder.write("go", "");
    window.click("Go on");
    VERIFY_CONTAINS(window.widget<QTextEdit>("What will be run").toPlainText(), "--count 3");
    window.click("Run");
    QVERIFY(comesToState(window, "Finished"));
    window.click("Open the trials");
    QCOMPARE(window.snapshot().summary().troubleRate, (Rate{2, 5}));
}

void TrialsTest::aCommandFromALogRunsOnlyOnceItIsAgreedTo() {
    const LogFolder logs;
    const LogFolder work;
    logs.write("<b>1.log", trialLogOf("touch ran", googleTestLog({"a.B:fail"})));
    Window window(logs.path());
    window.trigger("Groups");
    QVERIFY(!window.widget("Shrink").isEnabled());
    VERIFY_CONTAINS(window.widget("Shrink").toolTip(), "ran alone");
    for (const char* refusal : {"Enter", "Escape", "Cancel"}) {
        window.click("Amplify");
        QCOMPARE(window.widget<QLineEdit>("Command").text(), "touch ran");
        VERIFY_CONTAINS(window.textOf("Where the command is from"), "comes from a log, <b>1.log");
        fillIn(window, "Working directory", qs(work.path()));
        QVERIFY(window.widget("Run").isEnabled());
        if (refusal == QLatin1String("Cancel"))
            window.click("Cancel the trials");
        else
            QTest::keyClick(&window.widget("Command"),
                            refusal == QLatin1String("Enter") ? Qt::Key_Return : Qt::Key_Escape);
        QTRY_VERIFY(!window.findChild<TrialDialog*>());
        QVERIFY(!window.findChild<TrialWindow*>());
    }
    QVERIFY(QDir(qs(work.path())).isEmpty());

    window.click("Amplify");
    fillIn(window, "Working directory", qs(work.path()));
    window.click("Run");
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(qs(work.path("ran"))), kPatience);
    VERIFY_CONTAINS(window.textOf("What was run"), "--stacks -- touch ran");
}

void TrialsTest::aSilentCrashIsAmplifiedWithoutStacks() {
    const LogFolder logs;
    logs.write("1.log", trialLogOf("./kiln", "[ RUN      ] a.B\nSegmentation fault (core dumped)\n"));
    Window window(logs.path());
    window.trigger("Groups");
    window.click("Amplify");
    QVERIFY(!window.widget("Take the stacks of a crash or a hang").property("checked").toBool());
}

void TrialsTest::aGroupIsBisected() {
    const LogFolder folder;
    // The bug goes by a count of the trials, so that it is intermittent and this test is not.
    folder.write("repo/t.sh", R"sh(
        count=$(cat built)/count; echo >>"$count"
        echo '[ RUN      ] a.B'
        if [ -e bug ] && [ $(($(wc -l <"$count") % 4)) != 0 ]; then echo '[  FAILED  ] a.B (0 ms)'; exit 1; fi
        echo '[       OK ] a.B (0 ms)'
    )sh");
    const QString culprit = outputOfShell(folder.path("repo"), R"sh(
        export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
        c() { git add -A; git -c user.name=A -c user.email=a@example.org commit -q --allow-empty -m "$1"; }
        git init -q; c start; git tag old; c one; c two
        touch bug; c '<img src=x> see [this](http://example.org) | `it`'; git rev-parse HEAD
        c four; c five
    )sh");
    folder.write("logs/1.log", trialLogOf("sh t.sh", "[ RUN      ] a.B\n[  FAILED  ] a.B (0 ms)\n"));
    Window window(folder.path("logs"));
    window.trigger("Groups");
    window.click("Bisect");
    fillIn(window, "Working directory", qs(folder.path("repo")));
    fillIn(window, "Output folder", "../out");
    fillIn(window, "Build line", "echo " + qs(shellQuoted(folder.path())) + " >built");
    QVERIFY(!window.widget("Run").isEnabled());
    VERIFY_CONTAINS(window.textOf("Note on the options"), "good and a bad commit");
    fillIn(window, "Good commit", "old");
    window.click("Run");
    QTRY_VERIFY_WITH_TIMEOUT(!window.findChild<TrialWindow*>()->isActive(), kPatience);
    QCOMPARE(window.textOf("Messages of the trials"), "");
    VERIFY_CONTAINS(window.textOf("Answer"), "The first bad commit is " + culprit.left(12) +
                                                 " <img src=x> see [this](http://example.org) | `it`, with");
    const std::vector<Target>& bars = window.widget<ChartView>("What the trials show").chart()->targets();
    QCOMPARE(bars.size(), 5U);
    QVERIFY(bars[2].describe().contains(QRegularExpression('^' + culprit.left(8) + ".*\n>?9\\d\\.\\d%")));
    window.click("Copy what was run");
    VERIFY_CONTAINS(QGuiApplication::clipboard()->text(),
                    "flakescope-cli bisect --output ../out --good old --bad HEAD");

    exportResult(window, "JSON", folder.path("r.json"));
    const QJsonObject json = QJsonDocument::fromJson(contentOf(folder.path("r.json")).toUtf8()).object();
    QCOMPARE(json["commit"].toString(), culprit);
    exportResult(window, "Markdown", folder.path("r.md"));
    QCOMPARE(readFile(folder.path("r.md")), readFile(folder.path("out/.flakescope/result.md")));
    exportResult(window, "PDF", folder.path("r.pdf"));
    VERIFY_CONTAINS(outputOfShell(folder.path(), "pdftotext r.pdf -"), culprit.left(12));
    window.click("Open the trials");
    QCOMPARE(static_cast<int>(window.snapshot().runs().size()), json["runs"].toInt());
}

void TrialsTest::closingAsksAndLeavesNothingRunning() {
    const LogFolder folder;
    writeWaitingScript(folder);
    Window window;
    askForTrials(window, folder, "sh t.sh");
    window.click("Run");
    QTRY_VERIFY_WITH_TIMEOUT(!contentOf(folder.path("pid")).isEmpty(), kPatience);
    const QString trial = contentOf(folder.path("pid"));
    QVERIFY(!window.findChild<TrialWindow*>()->close());
    window.click("Keep Running");
    QVERIFY(!window.close());
    window.click("Keep Running");
    QVERIFY(!stateOfProcess(trial).isEmpty());
    window.click("Pause");
    QVERIFY(!window.close());
    window.click("Stop and Close");
    QTRY_VERIFY_WITH_TIMEOUT(!window.isVisible(), kPatience);
    QCOMPARE(stateOfProcess(trial), "");
}

void TrialsTest::anErrorIsShownAndCanBeMended() {
    const LogFolder folder;
    Window window;
    askForTrials(window, folder, "./no-such-program");
    fillIn(window, "Trials", "2");
    window.click("Run");
    QVERIFY(comesToState(window, "Failed"));
    QVERIFY(window.widget("Messages of the trials").isVisible());
    VERIFY_CONTAINS(window.textOf("Messages of the trials"), "no-such-program");
    QVERIFY(!window.widget("Export the result").isEnabled());
    window.click("Go on");
    fillIn(window, "Command", "echo a >>b && true");
    window.click("Run");
    QVERIFY(comesToState(window, "Finished"));
    QVERIFY(!window.widget("Messages of the trials").isVisible());
    QCOMPARE(contentOf(folder.path("b")), "a\na");
}

void TrialsTest::onlyWhatNeedsAShellGetsOne() {
    const auto callOf = [](const std::string& command) {
        return qs(after(TrialRequest{.command = command}.shellLine(), " -- "));
    };
    QCOMPARE(callOf("./t \"a b\" --only=a.*"), "./t 'a b' '--only=a.*'");
    QCOMPARE(callOf("A='1 2' ./t"), "env 'A=1 2' ./t");
    for (const char* line : {"./t > log", "./t | tee log", "./t $A", "./t *.py", "a; b", "A=~/x ./t", "./t # why"})
        QCOMPARE(callOf(line), "sh -c " + qs(shellQuoted(line)));
}

void TrialsTest::aResultIsReadBackAsItWasWritten() {
    const std::string odd = "![a](http://example.org/a) <a href=x>&amp; *b* @c | `d`";
    const Document document{
        .blocks = {Heading{2, {{"Why"}}}, Paragraph{{strong("Found: "), {odd + " "}, code(odd)}},
                   Listing{"", {"./t --a='b'", "", "  " + odd}}, Bullets{{{{"one"}}, {code("two")}}},
                   Table{{{"Name"}, {"Note"}, {"Hits", true}}, {{{code(odd)}, {}, {{"3"}}}, {{{"e"}}, {{"f"}}, {}}}},
                   Paragraph{{{"The end."}}}}};
    const std::string markdown = toMarkdown(document);
    QCOMPARE(qs(toMarkdown(documentFromMarkdown(qs(markdown)))).split('\n'), qs(markdown).split('\n'));
    QVERIFY(!contains(toText(documentFromMarkdown(qs(markdown))), "**"));
}

FLAKESCOPE_TEST(TrialsTest)
#include "TrialsTest.moc"
