#include "tables/RunTable.h"

#include "formats/TestNames.h"
#include "report/Wording.h"
#include "tables/QtText.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

using Column = TableModel::Column;

std::string whyWithoutIncident(const AnalysedRun& run) {
    const std::string ending =
        run.lastLines.empty() ? "" : ". It ends: " + std::string(trim(run.lastLines.back().text));
    if (run.outcome == Outcome::Passed)
        return {};
    if (run.outcome == Outcome::Incomplete)
        return "The log stops before its run has ended" + ending;
    if (run.outcome == Outcome::Unknown)
        return "No result was recognised" + ending;
    if (const uint32_t failed = run.counts.failed + run.counts.error; failed > 0)
        return counted(failed, "test") + " failed, and the log does not say which";
    return "It " + std::string(wordFor(run.outcome)) + ", and the log names no test or error" + ending;
}

std::string whatHappened(const Collection& all, RunId id) {
    const AnalysedRun& run = all[id];
    std::string text = whyWithoutIncident(run);
    if (const std::optional<uint32_t> main = run.mainIncident()) {
        text = (run.incidents[*main].retried ? "Retried: " : "") + all[all.grouping.groupOf({id, *main})].title;
        if (run.incidents.size() > 1)
            text += ", and " + withCommas(run.incidents.size() - 1) + " more";
    }
    if (run.exclusion)
        text +=
            (text.empty() ? "Not in the rates: " : " · Not in the rates: ") + std::string(reasonFor(*run.exclusion));
    return text;
}

std::optional<Duration> timeInTests(const Run& run) {
    std::optional<Duration> total;
    for (const TestResult& result : run.results) {
        if (result.millis != TestResult::kUntimed)
            total = total.value_or(Duration()) + Duration(result.millis);
    }
    return total;
}

bool hasSeveralRunners(const Collection& all, const std::vector<RunId>& runs) {
    std::string_view first;
    return std::ranges::any_of(runs, [&](RunId run) {
        const std::string_view runner = all[run].firstRunner();
        first = first.empty() ? runner : first;
        return !runner.empty() && runner != first;
    });
}

/// Every column that a run can have.
std::vector<Column> columnsOf(const std::shared_ptr<const Collection>& all,
                              const std::shared_ptr<const std::vector<RunId>>& runs) {
    const auto ofRun = [&](const auto& get) { return [all, runs, get](size_t i) { return get((*all)[(*runs)[i]]); }; };
    const auto count = [&](const QString& title, auto get) {
        return Column{title, ofRun([get](const Run& run) { return get(run) == 0 ? "" : withCommas(get(run)); }),
                      ofRun(get), true};
    };
    const bool isTimed = std::ranges::any_of(*runs, [&](RunId run) { return (*all)[run].duration.has_value(); });
    const auto timeOf = [isTimed](const Run& run) { return isTimed ? run.duration : timeInTests(run); };
    std::vector<Column> columns{
        {.title = TableModel::tr("Outcome"),
         .text = ofRun([](const Run& run) { return std::string(wordFor(run.outcome)); }),
         .value = ofRun([](const Run& run) { return static_cast<int>(run.outcome); }),
         .mark = ofRun([](const Run& run) { return run.outcome; })},
        {.title = TableModel::tr("Log"),
         .text = ofRun([](const AnalysedRun& run) { return run.path; }),
         .value = [runs](size_t i) { return (*runs)[i].value(); }, // the runs are in the order of their paths
         .isKey = true},
        {.title = TableModel::tr("What happened"),
         .text = [all, runs](size_t i) { return whatHappened(*all, (*runs)[i]); },
         .mark = [all, runs](size_t i) -> std::optional<TableModel::Mark> {
             if (const std::optional<uint32_t> main = (*all)[(*runs)[i]].mainIncident())
                 return all->grouping.markOf(all->grouping.groupOf({(*runs)[i], *main}));
             return std::nullopt;
         },
         .isWide = true},
        {TableModel::tr("In test"), ofRun([](const Run& run) {
             const std::optional<uint32_t> main = run.mainIncident();
             return std::string(main ? shortTestName(run.incidents[*main].test.text()) : std::string_view());
         })},
        count(TableModel::tr("Passed"), [](const Run& run) { return run.counts.passed; }),
        count(TableModel::tr("Failed"), [](const Run& run) { return run.counts.failed + run.counts.error; }),
        {isTimed ? TableModel::tr("Duration") : TableModel::tr("Time in tests"), ofRun([timeOf](const Run& run) {
             const std::optional<Duration> time = timeOf(run);
             return time ? readableText(*time) : "";
         }),
         ofRun([timeOf](const Run& run) { return static_cast<double>(timeOf(run).value_or(Duration(-1)).count()); }),
         true},
        {TableModel::tr("Started"),
         ofRun([](const AnalysedRun& run) { return run.started ? readableText(*run.started) : ""; }),
         ofRun([](const AnalysedRun& run) {
             return static_cast<double>(run.started.value_or(Timestamp()).instant().time_since_epoch().count());
         })}};
    for (const FacetInfo& facet : all->facets) {
        size_t having = 0;
        for (const auto& [value, number] : facet.values)
            having += number;
        const bool isCommon = 5 * having >= all->runs.size();
        if (isCommon && (facet.isUseful() || facet.name == facets::kSeed || facet.name == facets::kHost))
            columns.push_back({oneLine(facet.name), ofRun([name = facet.name](const AnalysedRun& run) {
                                   return std::string(run.facet(name));
                               })});
    }
    if (hasSeveralRunners(*all, *runs))
        columns.push_back(
            {TableModel::tr("Runner"), ofRun([](const Run& run) { return std::string(run.firstRunner()); })});
    return columns;
}

bool isAllAlike(const Column& column, size_t items) {
    const std::string first = column.text(0);
    for (size_t item = 1; item < items; ++item) {
        if (column.text(item) != first)
            return false;
    }
    return true;
}

} // namespace

RunTable::RunTable(const SharedSnapshot& snapshot, std::vector<RunId> chosen)
    : runs(std::make_shared<const std::vector<RunId>>(std::move(chosen))) {
    if (runs->empty())
        return;
    std::vector<Column> all = columnsOf(snapshot->sharedCollection(), runs);
    for (const Column& column : all) {
        // A red run says why in its row, even if they all say the same.
        if (column.isKey || !isAllAlike(column, runs->size()) || (column.isWide && !column.text(0).empty()))
            columns.push_back(column);
        else if (std::string text = column.text(0); !text.empty())
            shared.emplace_back(column.title, std::move(text));
    }
    columns.front().mark = all.front().mark; // the outcome's, even without its column
}

} // namespace flakescope
