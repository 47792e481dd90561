#include "app/cli/Input.h"

#include "app/cli/Terminal.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <future>

namespace flakescope::cli {
namespace {

template <typename Item>
std::string choicesIn(const std::vector<Item>& items, std::string Item::* name) {
    constexpr size_t kMostChoices = 20;
    std::vector<std::string> names;
    for (const Item& item : std::span(items).first(std::min(items.size(), kMostChoices)))
        names.push_back(item.*name);
    if (items.size() > kMostChoices)
        names.push_back("and " + withCommas(items.size() - kMostChoices) + " more");
    return names.empty() ? "" : "; there are " + join(names, ", ");
}

} // namespace

LoadOptions loadOptionsOf(const InputOptions& options) {
    LoadOptions loadOptions{.excludes = options.excludes, .splitSessions = options.splitSessions, .jobs = options.jobs};
    loadOptions.symbols = options.symbols;
    for (const std::string& file : options.rulesFiles)
        loadOptions.rules.add(readRules(file));
    return loadOptions;
}

void warnOfProblems(const Collection& collection) {
    constexpr size_t kMostWarnings = 50;
    const std::span<const Problem> problems = collection.problems;
    for (const Problem& problem : problems.first(std::min(problems.size(), kMostWarnings)))
        warn(problem.path + ": " + problem.message);
    if (problems.size() > kMostWarnings)
        warn(fmt::format("and {}; --format json lists all", counted(problems.size() - kMostWarnings, "more problem")));
}

std::shared_ptr<const Collection> readLogs(const std::vector<std::string>& paths, const InputOptions& options) {
    const LoadOptions loadOptions = loadOptionsOf(options);
    LoadProgress progress;
    auto loading = std::async(isTerminal(stderr) ? std::launch::async : std::launch::deferred,
                              [&] { return load(paths, loadOptions, {}, &progress); });
    while (loading.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout)
        showProgress(fmt::format("Read {} of {} ({} MB)", withCommas(progress.files),
                                 counted(progress.totalFiles, "file"), withCommas(progress.bytes / 1'000'000)));
    showProgress({});

    std::shared_ptr<const Collection> collection = loading.get();
    // The process ends soon, and freeing thousands of runs one by one first would only take time.
    static auto& kept = *new std::vector<std::shared_ptr<const Collection>>;
    kept.push_back(collection);
    warnOfProblems(*collection);
    if (collection->runs.empty())
        throw CommandError("no log could be read from " + join(paths, ", "));
    return collection;
}

std::string noSuchFacet(const Collection& collection, std::string_view name) {
    return fmt::format("no run has the facet \"{}\"{}", name, choicesIn(collection.facets, &FacetInfo::name));
}

std::string noSuchValue(const FacetInfo& facet, std::string_view value) {
    return fmt::format("no run has {}={}{}", facet.name, value,
                       choicesIn(facet.values, &std::pair<std::string, uint32_t>::first));
}

Filter filterOf(const InputOptions& options, const Collection& collection) {
    Filter filter;
    for (const std::string& condition : options.where) {
        const std::string name(before(condition, "="));
        const std::string_view value = after(condition, "=");
        filter.facets[name].emplace(value);
        const FacetInfo* const facet = collection.facetNamed(name);
        if (!facet)
            warn(noSuchFacet(collection, name));
        else if (std::ranges::none_of(facet->values, [&](const auto& entry) { return entry.first == value; }))
            warn(noSuchValue(*facet, value));
    }
    return filter;
}

Place placeOf(const std::string& argument) {
    const std::string_view digits = afterLast(argument, ":");
    std::error_code ignored;
    if (digits.empty() || digits == argument || !std::ranges::all_of(digits, isDigit) ||
        std::filesystem::exists(argument, ignored))
        return {argument};
    if (toCount(digits) == 0)
        throw CommandError(argument + ": there is no such line; lines count from 1");
    return {argument.substr(0, argument.size() - digits.size() - 1), toCount(digits)};
}

DiffSide sideOf(const Place& place, const std::shared_ptr<const Collection>& log) {
    DiffSide side = sideAt(log, place.line, place.path);
    if (!side)
        throw CommandError(place.path + " has no crash or failure" +
                           (place.line == 0 ? "" : " at line " + std::to_string(place.line)));
    return side;
}

ExitStatus statusOf(const Collection& collection) {
    return std::ranges::any_of(collection.problems, &Problem::isGivenPathLost) ? ExitStatus::Trouble : ExitStatus::Ok;
}

} // namespace flakescope::cli
