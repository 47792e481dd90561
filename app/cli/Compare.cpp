#include "app/cli/Input.h"
#include "app/cli/Output.h"
#include "app/cli/PdfLoader.h"
#include "report/ComparisonReport.h"
#include "report/html/Reports.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope::cli {
namespace {

/// A value may have commas of its own, so each comma is tried.
std::array<std::string, 2> valuesOf(const FacetInfo& facet, const std::string& pair) {
    const auto isKnown = [&](const std::string& value) {
        return std::ranges::any_of(facet.values, [&](const auto& entry) { return entry.first == value; });
    };
    std::string unknown;
    for (size_t comma = pair.find(','); comma != std::string::npos; comma = pair.find(',', comma + 1)) {
        std::array<std::string, 2> values{pair.substr(0, comma), pair.substr(comma + 1)};
        if (values[0] == values[1])
            throw CommandError("--facet needs two different values");
        if (std::ranges::all_of(values, isKnown))
            return values;
        unknown = values[isKnown(values[0]) ? 1 : 0];
    }
    throw CommandError(noSuchValue(facet, unknown));
}

Comparison ofFacet(const CompareOptions& options, const InputOptions& input) {
    const std::string name(before(options.facet, "="));
    const std::string pair(after(options.facet, "="));
    if (name.empty() || !contains(pair, ","))
        throw CommandError(fmt::format("\"{}\" is not of the form NAME=A,B", options.facet));
    const std::shared_ptr<const Collection> collection = readLogs(options.paths, input);
    const FacetInfo* const facet = collection->facetNamed(name);
    if (!facet)
        throw CommandError(noSuchFacet(*collection, name));
    const Filter filter = filterOf(input, *collection);
    if (filter.facets.contains(name))
        throw CommandError("--where and --facet cannot both name " + name);
    return compareFacet(collection, filter, name, valuesOf(*facet, pair));
}

Comparison ofPaths(const CompareOptions& options, const InputOptions& input) {
    const auto read = [&](const std::string& path) {
        const std::shared_ptr<const Collection> collection = readLogs({path}, input);
        return std::make_shared<const Snapshot>(collection, filterOf(input, *collection));
    };
    SharedSnapshot first = read(options.paths[kBefore]);
    return compareSnapshots(std::move(first), read(options.paths[kAfter]));
}

} // namespace

ExitStatus compare(const CompareOptions& options, const InputOptions& input, const OutputOptions& output) {
    if (options.paths.size() != (options.facet.empty() ? 2U : 1U))
        throw CommandError("compare takes BEFORE AFTER, or one PATH and --facet NAME=A,B; see --help");
    checkOverwritesNoInput(output, options.paths, input);
    const std::unique_ptr<PdfWriter> pdf = pdfWriterFor(output);
    const auto result =
        std::make_shared<const Comparison>(options.facet.empty() ? ofPaths(options, input) : ofFacet(options, input));
    write({.document = [&](const Extent& extent) { return comparisonDocument(*result, extent); },
           .json = [&] { return comparisonJson(*result); },
           .pdf = pdf.get(),
           .charts = result,
           .html = [&] { return comparisonHtml(*result); }},
          output);
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
