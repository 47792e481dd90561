#include "snapshot/Reread.h"

#include "input/LogFiles.h"
#include "run/Parallel.h"

#include <algorithm>
#include <set>

namespace flakescope {
namespace {

struct WantedMember {
    ArtifactId artifact;
    std::vector<RunId> runs;
    bool wasRead = false;
};

struct WantedFile {
    const Artifact* source;
    std::map<uint32_t, WantedMember> members;
};

std::vector<WantedFile> listFiles(const Collection& collection, std::span<const RunId> runs, bool allArtifacts) {
    std::vector<WantedFile> files;
    std::unordered_map<std::string_view, size_t> byName;
    for (const RunId run : runs) {
        if (collection[run].isRecorded())
            continue;
        for (size_t i = 0; i < (allArtifacts ? collection[run].artifacts.size() : 1); ++i) {
            const Artifact& source = *collection[run].artifacts[i];
            const auto [known, isNew] = byName.try_emplace(source.file, files.size());
            if (isNew)
                files.push_back({&source});
            WantedMember& member = files[known->second].members[source.member];
            member.artifact = ArtifactId(i);
            member.runs.push_back(run);
        }
    }
    return files;
}

bool isUnchanged(const Artifact& source) {
    struct stat status{};
    return ::stat(source.file.c_str(), &status) == 0 && stampOf(status) == source.stamp;
}

void readMembers(const Collection& collection, WantedFile& file, const RereadOptions& options,
                 const ArtifactReader& read) {
    if (!options.evenIfChanged && !isUnchanged(*file.source))
        return;
    const auto onLog = [&](const OpenLog& log) {
        if (const auto found = file.members.find(log.member); found != file.members.end()) {
            WantedMember& member = found->second;
            std::ranges::sort(member.runs, {}, [&](RunId run) { return collection[run].firstLine; });
            member.wasRead = true;
            read(member.runs, member.artifact, log.text);
        }
        const bool isDone = options.stop.stop_requested() || log.member >= file.members.rbegin()->first;
        return isDone ? Visit::Stop : Visit::Continue;
    };
    visitLogs(file.source->file, {onLog});
    if (!options.evenIfChanged && !isUnchanged(*file.source)) { // while it was being read
        for (auto& [number, member] : file.members)
            member.wasRead = false;
    }
}

} // namespace

std::vector<RunId> reread(const Collection& collection, std::span<const RunId> runs, const RereadOptions& options,
                          const std::function<ArtifactReader()>& makeReader) {
    std::vector<WantedFile> files = listFiles(collection, runs, options.allArtifacts);
    inParallel(files.size(), options.jobs, [&](WorkQueue& queue) {
        const ArtifactReader read = makeReader();
        for (std::optional<size_t> next = queue.next(); next && !options.stop.stop_requested(); next = queue.next())
            readMembers(collection, files[*next], options, read);
    });
    std::set<RunId> lost;
    std::ranges::copy_if(runs, std::inserter(lost, lost.end()),
                         [&](RunId run) { return collection[run].isRecorded(); });
    for (const WantedFile& file : files) {
        for (const auto& [number, member] : file.members) {
            if (!member.wasRead)
                lost.insert(member.runs.begin(), member.runs.end());
        }
    }
    return {lost.begin(), lost.end()};
}

} // namespace flakescope
