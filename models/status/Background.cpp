#include "status/Background.h"

#include "history/HistoryError.h"
#include "input/HistoryFile.h"
#include "snapshot/Survey.h"

#include <algorithm>
#include <filesystem>
#include <unistd.h>

namespace flakescope {

void checkIsHistory(const std::string& file) {
    if (::access(file.c_str(), R_OK) != 0)
        throw HistoryError(file, std::generic_category().message(errno));
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error) || !isHistory(file))
        throw HistoryError(file, "not a history; `record` makes one");
    if (std::filesystem::is_empty(file, error)) // as a copy that failed leaves it
        throw HistoryError(file, "the file is empty");
}

std::shared_ptr<const Collection> loadBackground(const std::string& file, const LoadOptions& options,
                                                 const std::stop_token& stop,
                                                 const std::shared_ptr<const Collection>& previous) {
    checkIsHistory(file);
    if (previous && previous->paths == std::vector{file} && !survey(*previous, {}, stop).differs)
        return previous;
    std::shared_ptr<const Collection> history = load({file}, {.jobs = options.jobs, .symbols = options.symbols}, stop);
    for (const Problem& problem : history ? history->problems : std::span<const Problem>()) {
        if (problem.isGivenPathLost)
            throw HistoryError(problem.path, problem.message);
    }
    return history;
}

void attachStandings(Collection& collection, std::shared_ptr<const Collection> background,
                     std::span<const GroupEdit> sharedEdits) {
    if (!background && !canBeJudgedAlone(collection))
        return;
    Standings standings = judgeGroups(collection, background.get());
    const auto saysKnown = [](const auto& one) { return !one.known.empty(); };
    if (!standings.hasHistory && std::ranges::none_of(standings.groups, saysKnown) &&
        std::ranges::count_if(collection.rules.groups, saysKnown) == std::ranges::count_if(sharedEdits, saysKnown)) {
        standings.hasEntries = false;
        for (Standing& standing : standings.groups)
            standing.status.reset();
    }
    for (const Standing& standing : standings.groups) {
        if (standing.status)
            collection.statuses.push_back(*standing.status);
    }
    collection.background = std::move(background);
    collection.standings = std::make_shared<const Standings>(std::move(standings));
}

const Standing* standingOf(const Collection& collection, GroupId group) {
    return collection.standings ? &(*collection.standings)[group] : nullptr;
}

std::vector<const GroupTally*> newsFirst(const Snapshot& snapshot) {
    std::vector<const GroupTally*> groups;
    groups.reserve(snapshot.groups().size());
    for (const GroupTally& tally : snapshot.groups())
        groups.push_back(&tally);
    std::ranges::stable_sort(groups, {}, [&](const GroupTally* tally) {
        return std::ranges::find(kGroupStatuses, snapshot.collection().statusOf(tally->group));
    });
    return groups;
}

} // namespace flakescope
