#include "experiments/Repeat.h"

#include "app/cli/Input.h"
#include "app/cli/Terminal.h"
#include "app/cli/Trials.h"
#include "experiments/amplify/Wrappers.h"
#include "report/Wording.h"
#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope::cli {
namespace {

std::string trialsText(const RepeatPlan& plan, const RepeatState& state) {
    return plan.count ? fmt::format("{} of {}", withCommas(state.finished), counted(*plan.count, "trial"))
                      : counted(state.finished, "trial");
}

std::string progressText(const RepeatPlan& plan, const RepeatState& state) {
    if (state.isStopping)
        return "Stopping the trials";
    std::string text = trialsText(plan, state) + " done";
    if (state.timeLeft)
        text += ", " + readableText(std::chrono::ceil<std::chrono::seconds>(*state.timeLeft)) + " left";
    if (state.folder && state.folder->summary().crashRate.of > 0) {
        const Summary& summary = state.folder->summary();
        const bool showsCrashes = summary.crashRate.hits == summary.troubleRate.hits && summary.crashRate.hits > 0;
        text += fmt::format("; {} so far: {}", showsCrashes ? "crashed" : "bad", rateText(summary.troubleRate));
    }
    return text;
}

Progress progressOf(const RepeatState& state) {
    Progress progress{.stage = state.isStopping ? "stopping" : "running",
                      .caption = "Rates so far",
                      .runsLeft = state.runsLeft,
                      .runs = state.finished,
                      .timeLeft = state.timeLeft};
    if (!state.folder)
        return progress;
    const Rate& bad = state.folder->summary().troubleRate;
    progress.bars.push_back({"All bad runs", bad.value(), bad});
    constexpr size_t kMostGroups = 10;
    const std::span<const GroupTally> groups = state.folder->groups();
    for (const GroupTally& tally : groups.first(std::min(groups.size(), kMostGroups)))
        progress.bars.push_back({state.folder->collection()[tally.group].title, tally.rate.value(), tally.rate});
    return progress;
}

bool lacksStacks(const Snapshot& snapshot) {
    const Collection& all = snapshot.collection();
    return std::ranges::any_of(snapshot.groups(), [&](const GroupTally& tally) {
        const IncidentKind kind = all[tally.group].kind;
        return (kind == IncidentKind::Crash || kind == IncidentKind::Hang) &&
               std::ranges::none_of(tally.occurrences, [&](IncidentRef ref) { return all[ref].hasFrames(); });
    });
}

std::string closingText(const RepeatPlan& plan, const RepeatState& state) {
    std::string ran =
        state.stopSignal ? "Stopped after " + trialsText(plan, state) : "Ran " + counted(state.finished, "trial");
    if (plan.untilHits)
        ran += fmt::format(", {} of them bad", withCommas(state.hits));
    const bool suggestsStacks = !plan.trial.takesStacks && lacksStacks(*state.folder);
    return fmt::format("{}. In {}: {}\n{}For the details: flakescope-cli report {}\n", ran, plan.place.folder,
                       plainText(headline(*state.folder)),
                       suggestsStacks ? "A crash or a hang left no stack. With --stacks, the next one will.\n" : "",
                       shellQuoted(plan.place.folder));
}

TrialSpec trialOf(const RepeatOptions& options, const TrialOptions& trials) {
    if (options.conditions.empty())
        return specOf(trials);
    const Conditions conditions = Conditions::parse(join(options.conditions, ","));
    if (!trials.slurm)
        checkRunsHere(conditions, trials.command.front());
    return specUnder(conditions, specOf(trials));
}

} // namespace

ExitStatus repeat(const RepeatOptions& options, const TrialOptions& trials) {
    const RepeatPlan plan{trialOf(options, trials), placeOf(trials), options.count, options.untilHits};
    const auto printJson = progressShower(trials);
    std::string shown;
    const auto show = [&](const RepeatState& state) {
        if (trials.printsProgressAsJson) {
            printJson(progressOf(state));
        } else if (std::string text = progressText(plan, state); text != shown) {
            showProgress(text);
            shown = std::move(text);
        }
    };
    const RepeatState state = printJson ? repeatTrials(plan, show) : repeatTrials(plan);
    if (trials.printsProgressAsJson)
        show(state);
    showProgress({});
    if (!trials.printsProgressAsJson && state.finished > 0)
        warnOfProblems(state.folder->collection());
    std::fputs(printable(closingText(plan, state)).c_str(), stdout);
    std::fflush(stdout);
    return endBy(state.stopSignal);
}

} // namespace flakescope::cli
