#include "snapshot/ReportSets.h"

#include "formats/ReportFiles.h"
#include "text/Mask.h"
#include "text/Strings.h"

#include <algorithm>
#include <set>

namespace flakescope {
namespace {

std::string masked(std::string_view name) {
    std::string buffer;
    return std::string(maskLine(name, buffer));
}

struct FileInFolder {
    size_t part;
    std::string name;
};

bool isOfClass(const Run& report, std::string_view name) {
    const std::string start = dottedTestName(before(name, "$")) + '.';
    return report.results.empty() || dottedTestName(report.results[0].test.text()).starts_with(start);
}

void addSetsOf(std::span<const AnalysedRun> parts, const std::string& folder, const std::vector<FileInFolder>& files,
               std::vector<ReportSet>& sets) {
    std::map<std::string, int> alike; // names that differ only in their numbers
    std::set<std::string_view> names;
    for (const auto& [part, name] : files) {
        ++alike[masked(name)];
        names.insert(name);
    }
    const bool hasCopies = names.size() < files.size(); // an archive that was added to
    ReportSet build{folder};
    std::set<std::string_view> classes;
    for (const auto& [part, name] : files) {
        if (!parts[part].isReport())
            continue;
        const std::optional<std::string_view> named = hasCopies ? std::nullopt : classOfReport(name);
        if (named && (isOfClass(parts[part], *named) || (build.isBuildFolder() && alike[masked(name)] == 1))) {
            build.reports.push_back(part);
            classes.insert(*named);
        } else {
            sets.push_back({folder + name, {part}});
        }
    }
    if (build.reports.empty())
        return;
    for (const auto& [part, name] : files) {
        const std::optional<std::string_view> named = classOfTextReport(name);
        // A class whose process died has its text, but no report.
        const bool isOfAClass = named && (classes.contains(*named) || (build.isBuildFolder() && contains(*named, ".")));
        if (!parts[part].isReport() && !parts[part].isSplitOff() &&
            (isOfAClass || (build.isBuildFolder() && isCapturedOutput(name))))
            build.sideFiles.push_back(part);
    }
    sets.push_back(std::move(build));
}

class ModuleJoiner {
public:
    ModuleJoiner(std::span<const AnalysedRun> parts, const std::function<bool(std::string_view)>& holdsLog)
        : m_parts(parts), m_holdsLog(holdsLog) {}

    /// `sets` are sorted, and their first `shared` characters name one folder. If they are not one build, this adds
    /// the builds among them to `builds`.
    bool isOneBuild(std::span<const ReportSet> sets, size_t shared, std::vector<ReportSet>& builds) const {
        if (sets.size() == 1 && sets[0].place.size() == shared)
            return true;
        std::vector<std::span<const ReportSet>> whole;
        std::set<std::string> names;
        size_t children = 0;
        bool mayJoin = true;
        for (std::span<const ReportSet> rest = sets; !rest.empty(); ++children) {
            const std::string_view place = rest[0].place;
            const bool isHere = place.size() == shared;
            const std::string_view child = isHere ? place : place.substr(0, place.find('/', shared) + 1);
            size_t count = 1;
            while (!isHere && count < rest.size() && rest[count].place.starts_with(child))
                ++count;
            if (isOneBuild(rest.first(count), child.size(), builds))
                whole.push_back(rest.first(count));
            names.insert(masked(child.substr(shared))); // run-1 and run-2 are no modules
            mayJoin = mayJoin && !m_holdsLog(child);
            rest = rest.subspan(count);
        }
        if (mayJoin && whole.size() == children && names.size() == children &&
            (children == 1 || !areRepetitions(m_parts, sets)))
            return true;
        std::ranges::transform(whole, std::back_inserter(builds), joined);
        return false;
    }

    static ReportSet joined(std::span<const ReportSet> sets) {
        ReportSet all{sets[0].place};
        for (const ReportSet& set : sets) {
            all.reports.insert(all.reports.end(), set.reports.begin(), set.reports.end());
            all.sideFiles.insert(all.sideFiles.end(), set.sideFiles.begin(), set.sideFiles.end());
        }
        return all;
    }

private:
    std::span<const AnalysedRun> m_parts;
    const std::function<bool(std::string_view)>& m_holdsLog;
};

} // namespace

bool ReportSet::isBuildFolder() const {
    return isFolder() && isBuildReportFolder(place);
}

std::string_view folderOf(std::string_view place) {
    return place.substr(0, place.rfind('/') + 1);
}

std::vector<ReportSet> findReportSets(std::span<const AnalysedRun> parts) {
    std::map<std::string, std::vector<FileInFolder>, std::less<>> byFolder;
    for (const AnalysedRun& part : parts) {
        if (part.isReport())
            byFolder.try_emplace(std::string(folderOf(part.artifacts[0]->place())));
    }
    for (size_t i = 0; i < parts.size() && !byFolder.empty(); ++i) {
        const std::string place = parts[i].artifacts[0]->place();
        if (const auto folder = byFolder.find(folderOf(place)); folder != byFolder.end() && parts[i].firstLine == 1)
            folder->second.push_back({i, place.substr(folder->first.size())});
    }
    std::vector<ReportSet> sets;
    for (const auto& [folder, files] : byFolder)
        addSetsOf(parts, folder, files, sets);
    return sets;
}

bool areRepetitions(std::span<const AnalysedRun> parts, std::span<const ReportSet> sets) {
    if (sets.size() < 2)
        return false;
    // One build may run a test in several of its tasks, which have a folder each.
    std::map<std::string, std::unordered_map<uint32_t, const ReportSet*>> byTask;
    std::set<std::string_view> hosts;
    for (const ReportSet& set : sets) {
        const std::string_view folder = std::string_view(set.place).substr(0, set.place.size() - 1);
        auto& owners = byTask[set.isBuildFolder() ? masked(baseName(folder)) : std::string()];
        for (const size_t report : set.reports) {
            if (const auto host = parts[report].loggedFacets.find(facets::kHost);
                host != parts[report].loggedFacets.end())
                hosts.insert(host->second);
            for (const TestResult& result : parts[report].results) {
                if (owners.try_emplace(result.test.index(), &set).first->second != &set)
                    return true;
            }
        }
    }
    return hosts.size() > 1;
}

std::vector<ReportSet> joinModules(std::span<const AnalysedRun> parts, std::vector<ReportSet> sets,
                                   const std::function<bool(std::string_view)>& holdsLog) {
    std::vector<ReportSet> builds;
    std::vector<ReportSet> modules;
    for (ReportSet& set : sets)
        (set.isBuildFolder() ? modules : builds).push_back(std::move(set));
    std::ranges::sort(modules, {}, &ReportSet::place);
    if (!modules.empty() && ModuleJoiner(parts, holdsLog).isOneBuild(modules, 0, builds))
        builds.push_back(ModuleJoiner::joined(modules));
    return builds;
}

} // namespace flakescope
