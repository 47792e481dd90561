#include "app/pdf/PdfWriter.h"
#include "views/charts/ComparisonBars.h"
#include "views/pdf/Pdf.h"

#include <QGuiApplication>

#include <array>
#include <clocale>

namespace flakescope {
namespace {

FigureMaker figuresOf(const PdfCharts& charts) {
    if (const auto* const summary = std::get_if<SummaryCharts>(&charts))
        return summaryFigures(summary->snapshot, summary->suspects, summary->trends);
    if (const auto* const comparison = std::get_if<std::shared_ptr<const Comparison>>(&charts))
        return comparisonFigures(*comparison);
    return {};
}

/// Fonts need a QGuiApplication.
class QtPdfWriter : public PdfWriter {
public:
    QtPdfWriter() : m_application(m_count, m_arguments.data()) {
        std::setlocale(LC_ALL, "C"); // Qt has set the user's, and the logs are yet to be read
    }

    std::string write(const std::function<Document(const Extent&)>& document, const PdfCharts& charts) const override {
        return toPdf(document(kPdfExtent), figuresOf(charts));
    }

private:
    std::string m_name = "flakescope-cli";
    std::array<char*, 2> m_arguments{m_name.data(), nullptr};
    int m_count = 1;
    QGuiApplication m_application;
};

std::unique_ptr<PdfWriter> startWriter(QtMessageSink sink) {
    static QtMessageSink tell = nullptr;
    tell = sink;
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        if (!message.startsWith("QStandardPaths:")) // of XDG_RUNTIME_DIR, which CI lacks and a PDF does not need
            tell(message.section('\n', 0, 0).toStdString(), type == QtFatalMsg);
    });
    // Whatever the desktop has set, Qt must not look for a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QGuiApplication::setDesktopSettingsAware(false);
    return std::make_unique<QtPdfWriter>();
}

} // namespace
} // namespace flakescope

extern "C" Q_DECL_EXPORT const flakescope::PdfModule flakescopePdfModule{FLAKESCOPE_VERSION, flakescope::startWriter};
