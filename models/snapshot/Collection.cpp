#include "snapshot/Collection.h"

#include "run/Parallel.h"
#include "snapshot/NameFacets.h"
#include "stats/Denominator.h"
#include "text/Strings.h"

#include <algorithm>
#include <filesystem>

namespace flakescope {
namespace {

std::vector<FacetInfo> listFacets(const std::vector<AnalysedRun>& runs) {
    struct Values {
        std::unordered_map<std::string_view, size_t> positions;
        std::vector<std::pair<std::string, uint32_t>> counts;
    };
    std::map<std::string_view, Values> byName;
    for (const AnalysedRun& run : runs) {
        for (const auto& [name, value] : run.facets) {
            Values& values = byName[name];
            const auto [known, isNew] = values.positions.try_emplace(value, values.counts.size());
            if (isNew)
                values.counts.emplace_back(value, 0);
            ++values.counts[known->second].second;
        }
    }
    std::vector<FacetInfo> facets;
    facets.reserve(byName.size());
    for (auto& [name, values] : byName) {
        const auto text = [](const auto& entry) { return std::string_view(entry.first); };
        if (!std::ranges::is_sorted(values.counts, naturalLess, text)) // the runs' numbers are
            std::ranges::sort(values.counts, naturalLess, text);
        facets.push_back({std::string(name), std::move(values.counts)});
    }
    // What the user put in the names is what they are comparing.
    std::ranges::stable_partition(facets,
                                  [](const FacetInfo& facet) { return roleOf(facet.name) == FacetRole::Variant; });
    return facets;
}

} // namespace

bool FacetInfo::isUseful() const {
    constexpr size_t kMostClasses = 40;
    const bool isShared =
        values.size() == 2 || std::ranges::any_of(values, [](const auto& entry) { return entry.second > 1; });
    return values.size() > 1 && values.size() <= kMostClasses && isShared && !isPerRun(roleOf(name));
}

std::optional<RunId> Collection::runAt(std::string_view path) const {
    const auto found = std::ranges::lower_bound(runs, path, naturalLess,
                                                [](const AnalysedRun& run) { return std::string_view(run.path); });
    if (found == runs.end() || found->path != path)
        return std::nullopt;
    return RunId(static_cast<size_t>(found - runs.begin()));
}

const FacetInfo* Collection::facetNamed(std::string_view name) const {
    const auto found = std::ranges::find(facets, name, &FacetInfo::name);
    return found == facets.end() ? nullptr : &*found;
}

std::vector<const AnalysedRun*> Collection::ungathered() const {
    std::vector<const AnalysedRun*> all;
    all.reserve(runs.size() + parts.size());
    for (const std::vector<AnalysedRun>* list : {&runs, &parts}) {
        for (const AnalysedRun& run : *list) {
            if (run.artifacts.size() == 1 && !run.isRecorded())
                all.push_back(&run);
        }
    }
    return all;
}

std::string Collection::title() const {
    if (paths.size() != 1)
        return counted(paths.size(), "path");
    if (paths[0] == "-")
        return "standard input";
    std::error_code ignored;
    const std::string whole = std::filesystem::absolute(paths[0], ignored).lexically_normal();
    std::string_view path = whole;
    skipSuffix(path, "/");
    const std::string_view name = baseName(path);
    if (name != "logs" && name != "log")
        return toUtf8(name);
    path.remove_suffix(name.size() + 1); // too common a name to say anything alone
    return toUtf8(std::string(baseName(path)) + '/' + std::string(name));
}

void Collection::analyse(unsigned jobs) {
    const auto byPath = [](const AnalysedRun& run) { return std::string_view(run.path); };
    if (!std::ranges::is_sorted(runs, naturalLess, byPath))
        std::ranges::stable_sort(runs, naturalLess, byPath);
    // These two touch different members of the runs.
    inParallel(2, jobs, [&](WorkQueue& queue) {
        while (const std::optional<size_t> part = queue.next()) {
            if (*part == 0) {
                addNameFacets(runs, jobs);
                facets = listFacets(runs);
            } else {
                decideWhatCounts(runs);
                grouping = groupIncidents(runs, rules);
            }
        }
    });

    inOrder.clear();
    for (size_t i = 0; i < runs.size(); ++i)
        inOrder.emplace_back(i);
    const auto timed = std::ranges::find_if(runs, [](const AnalysedRun& run) { return run.started.has_value(); });
    hasTimes =
        timed != runs.end() &&
        std::ranges::all_of(runs, [](const AnalysedRun& run) { return run.started || !run.isCounted(); }) &&
        std::ranges::any_of(runs, [&](const AnalysedRun& run) { return run.started && run.started != timed->started; });
    if (hasTimes)
        std::ranges::stable_sort(inOrder, {}, [&](RunId id) { return (*this)[id].started; });
}

} // namespace flakescope
