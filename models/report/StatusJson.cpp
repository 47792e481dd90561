#include "report/StatusJson.h"

#include "report/StatusText.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

/// Four digits, which every machine's arithmetic agrees on.
double roundedChance(double chance) {
    return std::stod(fmt::format("{:.3e}", std::max(chance, 1e-300)));
}

Json sightingJson(const SummaryInput& input, const Sighting& sighting) {
    const RunRef& where = sighting.where;
    const AnalysedRun& run = (where.isInBackground ? *input.background : input.snapshot.collection())[where.run];
    Json json{{"time", sighting.time ? Json(isoText(sighting.time->clock)) : Json()},
              {"commit", textOrNull(sighting.commit)},
              {"path", run.path},
              {"line", where.at.line},
              {"in_history", where.isInBackground || run.isRecorded()}};
    if (sighting.time && sighting.time->utcOffset)
        json["utc_offset"] = offsetText(*sighting.time->utcOffset);
    addFile(json, run, where.at.artifact);
    return json;
}

Json goodCommitJson(const std::optional<GoodCommit>& good) {
    if (!good)
        return {};
    return {{"commit", good->commit},
            {"clean_runs", good->cleanRuns.size()},
            {"miss_chance", roundedChance(good->missChance)}};
}

} // namespace

void addStanding(Json& group, const SummaryInput& input, const GroupTally& tally) {
    const Standing* const standing = input.standingOf(tally.group);
    group["status"] = standing && standing->status ? Json(nameOf(*standing->status)) : Json();
    group["known"] = standing ? textOrNull(standing->known) : Json();
    if (!standing)
        return;
    if (standing->status) {
        group["status_reason"] = plainText(statusReason(*standing));
        group["entry_ids"] = standing->entryIds;
        group["first_seen"] = sightingJson(input, standing->first);
        group["last_seen"] = sightingJson(input, standing->last);
        group["earlier_runs"] = standing->earlierRuns.size();
    }
    if (const std::optional<Comeback>& comeback = standing->comeback) {
        group["returned"] = {{"before", toJson(comeback->before)},
                             {"clean_runs", comeback->cleanRuns.size()},
                             {"p", roundedChance(comeback->p)},
                             {"last_before", sightingJson(input, comeback->lastBefore)},
                             {"back", sightingJson(input, comeback->back)}};
    }
    if (const std::optional<CommitBounds>& range = standing->commits; range && (standing->status || range->lastGood)) {
        group["commits"] = {{"first_bad", range->firstBad.commit},
                            {"last_good", goodCommitJson(range->lastGood)},
                            {"sure_good", goodCommitJson(range->sureGood)},
                            {"bisect", textOrNull(bisectLine(input.snapshot.collection(), tally, *standing))}};
    }
}

} // namespace flakescope
