#include "app/cli/FailOn.h"
#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "app/cli/PdfLoader.h"
#include "app/cli/Terminal.h"
#include "report/Csv.h"
#include "report/JsonReport.h"
#include "report/StatusText.h"
#include "report/html/Reports.h"
#include "source/SourceFolder.h"
#include "status/Background.h"
#include "trends/Trends.h"

namespace flakescope::cli {

ExitStatus report(const ReportOptions& options, const InputOptions& input, const OutputOptions& output) {
    checkOverwritesNoInput(output, options.paths, input);
    const bool isCsv = formatOf(output) == Format::Csv;
    if (options.table && !isCsv)
        throw CommandError("--table goes with --format csv, or with -o FILE.csv");
    if (options.since)
        return digest(*options.since, options, input, output);
    const std::unique_ptr<PdfWriter> pdf = pdfWriterFor(output);
    const bool skipsSuspects = options.skipsSuspects || isCsv;
    const auto source = options.sourceFolder ? std::make_unique<const SourceFolder>(*options.sourceFolder) : nullptr;
    const auto background = options.history
                                ? loadBackground(*options.history, {.jobs = input.jobs, .symbols = input.symbols}, {})
                                : nullptr;
    const std::shared_ptr<const Collection> collection = readLogs(options.paths, input);
    const auto shared = std::make_shared<const Snapshot>(collection, filterOf(input, *collection));
    const Snapshot& snapshot = *shared;
    const Suspects suspects = skipsSuspects ? Suspects() : findSuspects(snapshot, input.jobs);
    for (const std::string& caveat : caveatsOf(suspects))
        warn(caveat);
    const std::shared_ptr<const Trends> trends = isCsv ? nullptr : findTrends(snapshot, options.period);
    const bool judges = background || options.failOn == FailOn::New || canBeJudgedAlone(*collection);
    const Standings standings = judges ? judgeGroups(*collection, background.get()) : Standings();
    const SummaryInput summary{snapshot,         skipsSuspects ? nullptr : &suspects,
                               source.get(),     judges ? &standings : nullptr,
                               background.get(), trends.get()};
    write({.document = [&](const Extent& extent) { return summaryDocument(summary, extent); },
           .json = [&] { return summaryJson(summary); },
           .pdf = pdf.get(),
           .charts = SummaryCharts{shared, summary.suspects, trends},
           .html = [&] { return summaryHtml(summary); },
           .csv = [&] { return summaryCsv(summary, options.table.value_or(CsvTable::Runs)); }},
          output);

    return statusOfReport(snapshot, standings, options);
}

} // namespace flakescope::cli
