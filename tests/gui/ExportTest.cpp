#include "tests/gui/Window.h"

#include "views/pdf/Pdf.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QProcess>
#include <QStatusBar>

using namespace flakescope;
using namespace flakescope::test;

class ExportTest : public QObject {
    Q_OBJECT

    static QString textOfPdf(const std::string& path) {
        QProcess process;
        process.start("pdftotext", {"-layout", qs(path), "-"});
        process.waitForFinished(-1);
        return QString::fromUtf8(process.readAllStandardOutput());
    }

    static QString printed(const Document& document) {
        const LogFolder folder;
        return textOfPdf(folder.write("a.pdf", toPdf(document, {})));
    }

    /// The example's PDF by the CLI, after the shell has run `setUp`. Returns the exit status and standard error.
    static QString reportAfter(const QString& setUp, const std::string& path) {
        QProcess process;
        process.start("sh", {"-c", setUp + "; exec \"$@\"", "sh", qs(programPath("flakescope-cli")), "report",
                             qs(examplePath()), "-o", qs(path)});
        process.waitForFinished(-1);
        return QString::number(process.exitCode()) + ' ' + QString::fromUtf8(process.readAllStandardError());
    }

    /// Returns the dialog's title.
    static QString exportTo(Window& window, const QString& action, const std::string& path) {
        window.trigger(action);
        QDialog* dialog = window.findChild<QFileDialog*>();
        QString title = dialog->windowTitle();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(qs(path));
        dialog->accept();
        window.settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return title;
    }

private slots:
    void theCliWritesAPdfWithoutADisplay() {
        const LogFolder folder;
        QCOMPARE(reportAfter("unset DISPLAY XDG_RUNTIME_DIR; export QT_QPA_PLATFORM=xcb", folder.path("a.pdf")), "0 ");
        const QString text = textOfPdf(folder.path("a.pdf"));
        VERIFY_CONTAINS(text.simplified(), "21 of 200 runs crashed");
        const qsizetype pages = text.count('\f');
        for (qsizetype page = 1; page <= pages; ++page)
            VERIFY_CONTAINS(text, QString("page %1 of %2").arg(page).arg(pages));
    }

    void withoutFontsTheCliSaysSo() {
        const LogFolder folder;
        const QString result = reportAfter("export FONTCONFIG_FILE=" + qs(folder.write("fonts.conf", "<fontconfig/>")),
                                           folder.path("a.pdf"));
        QVERIFY(result.startsWith("2 "));
        VERIFY_CONTAINS(result, "needs fonts");
    }

    void aFailedWriteLeavesTheOldFile() {
        const LogFolder folder;
        const std::string path = folder.write("a.pdf", "old");
        const QString result = reportAfter("ulimit -f 1", path);
        QVERIFY(result.startsWith("2 "));
        VERIFY_CONTAINS(result, qs(path));
        QCOMPARE(qs(readFile(path)), "old");
    }

    void textIsSearchableAndWhole() {
        std::string name;
        for (int i = 0; i < 40; ++i)
            name += "space" + std::to_string(i) + "::Type<int>";
        name += std::string(300, 'x');
        const QString text = printed({"t",
                                      {Paragraph{{{"flake office <b>&amp;"}}}, Heading{3, {code(name)}},
                                       Listing{"", {name}}, Table{{{"Test"}}, {{{code(name)}}}}}});
        VERIFY_CONTAINS(text, "flake office <b>&amp;");
        QCOMPARE(text.simplified().remove(' ').count(qs(name)), 3);
    }

    void everyPageOfATableHasItsHeader() {
        const QString text = printed({"t", {Table{{{"Name"}}, std::vector<std::vector<Text>>(200, {{code("row")}})}}});
        QVERIFY(text.count('\f') > 2);
        QCOMPARE(text.count("Name"), text.count('\f'));
        QCOMPARE(text.count("row"), 200);
    }

    void aHeadingStaysWithWhatFollows() {
        Document document{"t"};
        for (size_t i = 0; i < 80; ++i) {
            document.blocks.emplace_back(Heading{3, {{"Head"}}});
            document.blocks.emplace_back(Listing{"", std::vector<std::string>(1 + i % 4, "body")});
        }
        const QStringList pages = printed(document).split('\f', Qt::SkipEmptyParts);
        QVERIFY(pages.size() > 3);
        for (const QString& page : pages)
            QVERIFY(page.trimmed().startsWith("Head") && page.lastIndexOf("Head") < page.lastIndexOf("body"));
    }

    void theWindowExportsWhatTheFilterShows() {
        const LogFolder folder;
        Window window(examplePath());
        window.navigator().setFilter({.outcome = Outcome::Crashed});
        window.settle();
        const QString title = exportTo(window, "Export PDF…", folder.path("a"));
        VERIFY_CONTAINS(title, "filtered to 21 of 201 runs");
        VERIFY_CONTAINS(window.statusBar()->currentMessage(), "a.pdf");
        VERIFY_CONTAINS(textOfPdf(folder.path("a.pdf")), "Filtered to 21 of 201 runs");
        exportTo(window, "Export Markdown…", folder.path("a.md"));
        const QString markdown = qs(readFile(folder.path("a.md")));
        VERIFY_CONTAINS(markdown, "21 of 21 runs crashed");
        window.trigger("Copy Summary as Markdown");
        QCOMPARE(QGuiApplication::clipboard()->text(), markdown);
    }

    void theWindowShowsAFailure() {
        const LogFolder folder;
        Window window(examplePath());
        exportTo(window, "Export PDF…", folder.path("missing/a.pdf"));
        VERIFY_CONTAINS(window.problems(), "missing/a.pdf: cannot be written");
    }
};

FLAKESCOPE_TEST(ExportTest)
#include "ExportTest.moc"
