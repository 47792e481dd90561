#include "snapshot/Reread.h"

#include "input/LogFiles.h"
#include "snapshot/Parallel.h"

#include <algorithm>

namespace flakescope {

void reread(const Collection& collection, std::span<const RunId> runs, unsigned jobs, const std::stop_token& stop,
            const std::function<LogReader()>& makeReader) {
    struct Wanted {
        const std::string* file;
        std::map<uint32_t, std::vector<RunId>> members;
    };
    std::vector<Wanted> files;
    std::unordered_map<std::string_view, size_t> byName;
    for (const RunId run : runs) {
        const Artifact& source = *collection[run].artifacts[0];
        const auto [known, isNew] = byName.try_emplace(source.file, files.size());
        if (isNew)
            files.push_back({&source.file});
        files[known->second].members[source.member].push_back(run);
    }
    inParallel(files.size(), jobs, [&](WorkQueue& queue) {
        const LogReader read = makeReader();
        for (std::optional<size_t> next = queue.next(); next && !stop.stop_requested(); next = queue.next()) {
            Wanted& wanted = files[*next];
            visitLogs(*wanted.file, {[&](const OpenLog& log) {
                if (const auto member = wanted.members.find(log.member); member != wanted.members.end()) {
                    std::ranges::sort(member->second, {}, [&](RunId run) { return collection[run].firstLine; });
                    read(member->second, log.text);
                }
                return stop.stop_requested() || log.member >= wanted.members.rbegin()->first ? Visit::Stop
                                                                                             : Visit::Continue;
            }});
        }
    });
}

} // namespace flakescope
