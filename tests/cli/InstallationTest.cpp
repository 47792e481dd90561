#include "tests/support/Cli.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QProcess>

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

private slots:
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
