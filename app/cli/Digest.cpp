#include "app/cli/FailOn.h"
#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "app/cli/PdfLoader.h"
#include "app/cli/Terminal.h"
#include "report/DigestReport.h"
#include "status/Background.h"
#include "text/Strings.h"
#include "trends/Since.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope::cli {
namespace {

Time sinceOf(const std::string& when, Time now, std::chrono::minutes utcOffset) {
    const std::optional<Time> since = parseSince(when, now, utcOffset);
    if (!since)
        throw CommandError(
            fmt::format("--since {}: give a date (2031-05-06), a time (2031-05-06T07:08), or hours, days "
                        "or weeks back from now (24h, 7d, 2w)",
                        when));
    return *since;
}

} // namespace

ExitStatus digest(const std::string& when, const ReportOptions& options, const InputOptions& input,
                  const OutputOptions& output) {
    const Time now = floor<std::chrono::seconds>(std::chrono::system_clock::now());
    sinceOf(when, now, {}); // before the reading, which can take long
    if (formatOf(output) == Format::Csv)
        throw CommandError("--since writes no CSV; use text, markdown, html, pdf or json");
    if (options.sourceFolder || options.period)
        warn(fmt::format("{} has no effect with --since", options.sourceFolder ? "--source" : "--period"));
    const std::unique_ptr<PdfWriter> pdf = pdfWriterFor(output);
    std::vector<std::string> paths = options.paths;
    if (options.history) {
        checkIsHistory(*options.history);
        paths.push_back(*options.history); // a log that it holds too is read as one run
    }
    const std::shared_ptr<const Collection> collection = readLogs(paths, input);
    const auto untimed =
        std::ranges::find_if(collection->runs, [](const AnalysedRun& run) { return run.isCounted() && !run.started; });
    if (untimed != collection->runs.end())
        throw CommandError(untimed->path +
                           ": --since needs the time of each run, and neither this log nor its path gives one");
    const Snapshot snapshot(collection, filterOf(input, *collection));
    const Timestamp latest =
        std::ranges::max_element(collection->runs, {}, &AnalysedRun::started)->started.value_or(Timestamp());
    const Digest news = digestOf(snapshot, sinceOf(when, now, latest.utcOffset.value_or(std::chrono::minutes())), now);
    const std::string name = options.history ? std::string(baseName(*options.history)) : collection->title();
    write({.document = [&](const Extent& extent) { return digestDocument(news, snapshot, name, extent); },
           .json = [&] { return digestJson(news, snapshot); },
           .pdf = pdf.get()},
          output);
    return statusOfReport(snapshot, news.standings, options);
}

} // namespace flakescope::cli
