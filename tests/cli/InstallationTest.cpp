#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QProcess>
#include <QRegularExpression>

#include <filesystem>

using namespace flakescope::test;

class InstallationTest : public QObject {
    Q_OBJECT

    static CliResult runProgram(const std::string& program, const QStringList& arguments) {
        QProcess process;
        process.setStandardInputFile(QProcess::nullDevice());
        process.start(qs(program), arguments);
        if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit)
            return {.err = process.errorString()};
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

    static QString smallLog() { return qs(sourcePath("tests/samples/native/assert.log")); }

    static QStringList matchesIn(const QString& text, const QString& pattern) {
        QStringList found;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
            found << match.captured(1);
        found.sort();
        found.removeDuplicates();
        return found;
    }

    static QStringList optionsIn(QString text) { return matchesIn(text.replace("\\-", "-"), "--([a-z][a-z-]+)"); }

    /// What bash offers at the end of the line, or the kind of path that it is told to offer.
    static QString bashOffers(const QString& line) {
        const QString script = R"sh(. "$1"; compopt() { echo "$2"; }
            COMP_LINE="flakescope-cli $3" COMP_POINT=${#COMP_LINE}; _flakescope_cli "$2"; echo "${COMPREPLY[*]}")sh";
        return runProgram("bash", {"-c", script, "-", qs(sourcePath("packaging/completions/flakescope-cli.bash")),
                                   qs(programPath("flakescope-cli")), line})
            .out.trimmed();
    }

private slots:
    void theManualAndTheCompletionsHaveEachOptionOfTheHelp() {
        const QString manual = qs(readFile(programPath("../flakescope-cli.1")));
        const QString listed =
            runCli({"--help"}).out.section("subcommands:", 1, 1, QString::SectionCaseInsensitiveSeps);
        const QStringList commands = matchesIn(listed, "\n  ([a-z]+)  ");
        QVERIFY(commands.contains("report"));
        QCOMPARE(matchesIn(manual, "\n\\.SS (\\w+)"), commands);
        QCOMPARE(matchesIn(bashOffers(""), "(\\S+)"), commands);
        for (const QString& command : commands) {
            const QString help = runCli({command.toStdString(), "--help"}).out;
            const QStringList options = optionsIn(help.section("Exit status", 0, 0));
            const QString section = manual.section(".SS " + command + '\n', 1).section("\n.S", 0, 0);
            QCOMPARE(optionsIn(section + " --help"), options);
            QCOMPARE(optionsIn(bashOffers(command + " --")), options);
        }
    }

    void completesValues() {
        QCOMPARE(bashOffers("report --fail-on "), "crash failure new");
        QCOMPARE(bashOffers("report logs --format=j"), "json");
        QCOMPARE(bashOffers("amplify --format "), "text markdown json html");
        QCOMPARE(bashOffers("report --no-suspects "), "default");
        QCOMPARE(bashOffers("report my\\ -"), "default");
        QCOMPARE(bashOffers("repeat -o "), "dirnames");
        QCOMPARE(bashOffers("repeat -n "), "");
        QCOMPARE(runCli({"__complete", "repeat", "--", "ls", "--format", ""}).out, "command\n");
    }

    void theWindowsManualAndCompletionsHaveEachOptionOfItsHelp() {
        const QStringList options = optionsIn(runProgram(programPath("flakescope"), {"--help"}).out);
        QVERIFY(options.contains("symbols"));
        for (const std::string file : {"flakescope.1", "completions/flakescope.bash", "completions/flakescope.zsh",
                                       "completions/flakescope.fish"})
            QCOMPARE(optionsIn(qs(readFile(sourcePath("packaging/" + file))).replace(" -l ", " --")), options);
    }

    void theCliLinksNoQt() {
        const CliResult libraries = runProgram("ldd", {qs(programPath("flakescope-cli"))});
        VERIFY_CONTAINS(libraries.out, "libre2");
        QVERIFY2(!libraries.out.contains("libQt"), qPrintable(libraries.out));
    }

    void onlyAPdfNeedsTheModule() {
        const LogFolder folder;
        const std::string program = folder.path("flakescope-cli");
        std::filesystem::copy_file(programPath("flakescope-cli"), program);
        QCOMPARE(runProgram(program, {"report", smallLog(), "--format", "html"}).status, 0);

        // The path does not exist, and is never looked at.
        const QStringList pdfOfNothing{"report", qs(folder.path("nothing")), "-o", qs(folder.path("a.pdf"))};
        const CliResult missing = runProgram(program, pdfOfNothing);
        QCOMPARE(missing.status, 2);
        VERIFY_CONTAINS(missing.err, "flakescope-pdf.so is missing");

        const std::string module = folder.write("flakescope-pdf.so", "no library");
        const CliResult broken = runProgram(program, pdfOfNothing);
        QCOMPARE(broken.status, 2);
        VERIFY_CONTAINS(broken.err, "cannot be loaded");

        std::filesystem::remove(module);
        std::filesystem::create_symlink(programPath("flakescope-pdf.so"), module);
        QCOMPARE(runProgram(program, {"report", smallLog(), "-o", qs(folder.path("a.pdf"))}).status, 0);
        QVERIFY(readFile(folder.path("a.pdf")).starts_with("%PDF"));
    }
};

FLAKESCOPE_TEST(InstallationTest)
#include "InstallationTest.moc"
