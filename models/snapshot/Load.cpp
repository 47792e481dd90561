#include "snapshot/Load.h"

#include "assemble/LogParser.h"
#include "input/Discovery.h"
#include "input/LogFiles.h"
#include "input/Writers.h"
#include "run/Limits.h"
#include "run/Parallel.h"
#include "snapshot/Combine.h"
#include "snapshot/Gather.h"
#include "snapshot/Histories.h"
#include "snapshot/UnderWay.h"
#include "symbols/Symbolise.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

const std::string kTooManyArtifacts = "belongs to a run of more than " + withCommas(limits::kArtifactsPerRun) +
                                      " files, of which the rest count as another run";

struct FileResult {
    std::vector<AnalysedRun> runs;
    std::vector<Problem> problems;
    bool isReused = false;
};

FileResult readFile(const FoundFile& file, LogParser& parser, const LoadOptions& options, const std::stop_token& stop) {
    FileResult result;
    const auto onLog = [&](const OpenLog& log) {
        const std::string path = toUtf8(file.path + log.name);
        if (!log.name.empty() && isExcluded(path, options.excludes))
            return Visit::Continue;
        AssembledLog parsed = parser.parse(log.text);
        const auto source =
            std::make_shared<Artifact>(Artifact{path, file.file, log.member, file.stamp, parsed.lineCount,
                                                std::move(parsed.landmarks), file.keepAlive, log.name});
        for (size_t i = 0; i < parsed.runs.size(); ++i) {
            AnalysedRun& run = result.runs.emplace_back(AnalysedRun{std::move(parsed.runs[i])});
            run.path = parsed.runs.size() == 1 ? path : path + '#' + std::to_string(i + 1);
            run.artifacts = {source};
        }
        for (std::string& message : parsed.problems)
            result.problems.push_back({path, std::move(message)});
        return stop.stop_requested() ? Visit::Stop : Visit::Continue;
    };
    const auto onProblem = [&](const std::string& name, const std::string& message) {
        const std::string path = toUtf8(file.path + name);
        // Damage shows again, in other words, in each layer around the member that has it.
        const bool isRepeat = !result.problems.empty() && message.starts_with("damaged") &&
                              result.problems.back().message.starts_with("damaged") &&
                              (result.problems.back().path + '/').starts_with(path + '/');
        if (!isRepeat && (name.empty() || !isExcluded(path, options.excludes)))
            result.problems.push_back({path, message});
    };
    try {
        visitLogs(file.file, {onLog, onProblem});
    } catch (const std::bad_alloc&) {
        onProblem({}, "there is not enough memory to read it");
    }
    if (result.runs.empty() && result.problems.empty())
        onProblem({}, "the archive holds no logs");
    return result;
}

/// Copies what is known of the files that have not changed.
void reuse(const Collection& previous, const std::vector<FoundFile>& files, std::vector<FileResult>& results) {
    std::unordered_map<std::string_view, size_t> byFile;
    std::unordered_map<std::string_view, size_t> byPath;
    for (size_t i = 0; i < files.size(); ++i)
        byFile[files[i].file] = i;
    for (const AnalysedRun* part : previous.ungathered()) {
        const AnalysedRun& run = *part;
        const auto found = byFile.find(run.artifacts[0]->file);
        if (found == byFile.end() || files[found->second].stamp != run.artifacts[0]->stamp ||
            !run.path.starts_with(files[found->second].path))
            continue;
        AnalysedRun& copy = results[found->second].runs.emplace_back(run);
        if (copy.exclusion == Exclusion::Repeated) // that depends on the other files
            copy.exclusion.reset();
        forgetSymbols(copy);
        results[found->second].isReused = true;
        byPath[files[found->second].path] = found->second;
    }
    for (FileResult& result : results)
        std::ranges::sort(result.runs, {},
                          [](const Run& run) { return std::pair(run.artifacts[0]->member, run.firstLine); });
    for (const Problem& problem : previous.problems) {
        if (problem.message == kTooManyArtifacts) // gathering finds them again
            continue;
        std::string_view path = problem.path; // the file's own, or a member's
        while (!byPath.contains(path) && contains(path, "/"))
            path = path.substr(0, path.rfind('/'));
        if (byPath.contains(path))
            results[byPath[path]].problems.push_back(problem);
    }
}

/// An archive can hold one name twice.
void makePathsDistinct(std::vector<AnalysedRun>& runs) {
    if (runs.size() < 2)
        return;
    std::unordered_map<std::string, int> uses;
    for (AnalysedRun& run : runs) {
        if (const int use = ++uses[run.path]; use > 1)
            run.path += " (" + std::to_string(use) + ')';
    }
}

void addRules(Collection& collection, const std::vector<std::string>& files, const Rules& given) {
    collection.rules = defaultRules();
    for (const std::string& file : files) {
        try {
            collection.rules.add(readRules(file));
        } catch (const RulesError& error) {
            collection.problems.push_back(
                {std::string(kFolderRulesName), "not applied: " + std::string(after(error.what(), file + ": "))});
        }
    }
    collection.rules.add(given);
}

/// Of a log that is split by session, only the last run can be under way.
void holdBack(FileResult& result, Writing writing) {
    if (result.runs.empty() || !mayGoOn(result.runs.back(), writing))
        return;
    AnalysedRun& run = result.runs.back();
    run.outcome = Outcome::Incomplete;
    run.outcomeAt.line = run.artifacts[0]->lineCount;
    run.exclusion = Exclusion::BeingWritten;
}

/// Replaces the parts that belong together by their runs.
void gatherRuns(Collection& collection) {
    std::vector<AnalysedRun>& runs = collection.runs;
    const Gathering gathered = gather(runs);
    ReportedNames names;
    for (const GatheredRun& run : gathered.runs) {
        const bool hasReports = std::ranges::count(run.members, Role::Report, &Member::role) > 0;
        for (const auto& [part, role] : run.members) {
            if (hasReports && (role == Role::Main || role == Role::Step) && !runs[part].isReport())
                names.addLog(runs[part]);
        }
    }
    for (const size_t extra : gathered.extras)
        collection.parts.push_back(std::exchange(runs[extra], {}));
    for (const GatheredRun& run : gathered.runs) {
        for (std::span<const Member> rest = run.members; !rest.empty();) {
            const std::span<const Member> taken = rest.first(std::min(rest.size(), limits::kArtifactsPerRun));
            rest = rest.subspan(taken.size());
            AnalysedRun& whole = runs[taken[0].part];
            if (taken.size() > 1) {
                for (const Member& member : taken)
                    collection.parts.push_back(std::exchange(runs[member.part], {}));
                whole = combine(std::span(collection.parts).last(taken.size()), taken, names);
            }
            if (run.isRepeated && !whole.exclusion)
                whole.exclusion = Exclusion::Repeated;
            if (!rest.empty())
                collection.problems.push_back({whole.path, kTooManyArtifacts});
        }
    }
    std::erase_if(runs, [](const AnalysedRun& run) { return run.artifacts.empty(); });
}

enum class OpenLogs : uint8_t { Count, HoldBack };

std::shared_ptr<const Collection> loadAll(const std::vector<std::string>& paths, const LoadOptions& options,
                                          const std::stop_token& stop, LoadProgress* progress,
                                          const Collection* previous, OpenLogs openLogs) {
    LoadProgress unwatched;
    LoadProgress& done = progress ? *progress : unwatched;
    auto collection = std::make_shared<Collection>();
    collection->paths = paths;
    collection->isSplit = options.splitSessions;
    Discovery found = discover(paths, options.excludes, stop,
                               openLogs == OpenLogs::HoldBack ? Pipes::Follow : Pipes::ReadToEnd, options.jobs);
    collection->problems = std::move(found.problems);
    addRules(*collection, found.rulesFiles, options.rules);

    // Before the reading: a log whose writer is gone by now is then read whole.
    const std::vector<Writing> writing =
        openLogs == OpenLogs::HoldBack ? findWriters(found.files) : std::vector(found.files.size(), Writing::No);
    std::vector<FileResult> results(found.files.size());
    const bool readsAlike = previous && previous->isSplit == options.splitSessions &&
                            previous->rules.readingKey() == collection->rules.readingKey();
    collection->names = readsAlike ? previous->names : std::make_shared<NamePool>();
    // Logs that were open beside a history have facets from it.
    if (readsAlike && (!previous->histories || previous->paths == paths))
        reuse(*previous, found.files, results);
    std::vector<size_t> unread;
    for (size_t i = 0; i < results.size(); ++i) {
        // A run that was held back has lost its own outcome.
        if (results[i].isReused &&
            (writing[i] != Writing::No || std::ranges::none_of(results[i].runs, [](const AnalysedRun& run) {
                 return run.exclusion == Exclusion::BeingWritten;
             })))
            continue;
        unread.push_back(i);
        done.totalBytes += found.files[i].stamp.size;
    }
    done.totalFiles = unread.size();
    // The largest first, so that no thread is left alone with one at the end.
    std::ranges::stable_sort(unread, std::greater(), [&](size_t i) { return found.files[i].stamp.size >> 20; });

    if (!unread.empty()) {
        const Grammar grammar(collection->rules);
        constexpr uint64_t kLargeLog = 8 << 20;
        const bool hasSpare = done.totalBytes > kLargeLog && 2 * unread.size() <= threadsFor(options.jobs);
        inParallel(unread.size(), options.jobs, [&](WorkQueue& queue) {
            LogParser parser(grammar, collection->names,
                             {.splitSessions = options.splitSessions,
                              .hasSpareProcessor = hasSpare,
                              .stop = stop,
                              .onBytesRead = [&](size_t bytes) { done.bytes += bytes; }});
            for (std::optional<size_t> next = queue.next(); next && !stop.stop_requested(); next = queue.next()) {
                FileResult& result = results[unread[*next]];
                result = readFile(found.files[unread[*next]], parser, options, stop);
                makePathsDistinct(result.runs);
                ++done.files;
            }
        });
    }
    if (stop.stop_requested())
        return nullptr;
    for (size_t i = 0; i < results.size(); ++i)
        holdBack(results[i], writing[i]);
    collection->runs.reserve(results.size());
    for (FileResult& result : results) {
        std::ranges::move(result.runs, std::back_inserter(collection->runs));
        std::ranges::move(result.problems, std::back_inserter(collection->problems));
        result = {};
    }
    gatherRuns(*collection);
    addHistories(*collection, found.histories, options.jobs, stop);
    for (Problem& problem : symbolise(collection->runs, options.symbols, stop)) {
        if (std::ranges::count(collection->problems, problem) == 0)
            collection->problems.push_back(std::move(problem));
    }
    if (stop.stop_requested())
        return nullptr;
    for (Problem& problem : collection->problems)
        problem.path = toUtf8(problem.path);
    collection->analyse(options.jobs);
    if (options.finish)
        options.finish(*collection);
    return collection;
}

} // namespace

std::shared_ptr<const Collection> load(const std::vector<std::string>& paths, const LoadOptions& options,
                                       const std::stop_token& stop, LoadProgress* progress,
                                       const Collection* previous) {
    return loadAll(paths, options, stop, progress, previous, OpenLogs::Count);
}

std::shared_ptr<const Collection> loadLive(const std::vector<std::string>& paths, const LoadOptions& options,
                                           const std::stop_token& stop, LoadProgress* progress,
                                           const Collection* previous) {
    return loadAll(paths, options, stop, progress, previous, OpenLogs::HoldBack);
}

} // namespace flakescope
