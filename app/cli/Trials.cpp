#include "app/cli/Trials.h"

#include "app/cli/Output.h"
#include "app/cli/Terminal.h"
#include "experiments/Git.h"
#include "report/SaveFile.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>
#include <cmath>
#include <csignal>

namespace flakescope::cli {
namespace {

std::string lineOf(const Progress& progress) {
    std::string text = counted(progress.runs, "trial") + " done";
    if (progress.timeLeft)
        text += ", about " + readableText(std::chrono::ceil<std::chrono::seconds>(*progress.timeLeft)) + " left";
    return progress.stage.empty() ? text : text + "; " + progress.stage;
}

/// No trial could ever show such a group, so all of them would be wasted.
void checkIsGroupId(const std::string& id, const Rules& rules) {
    const auto namesIt = [&](const GroupEdit& edit) { return std::ranges::count(edit.ids, id) > 0; };
    if (!Pattern("^[0-9a-f]{12}$").matches(id) && std::ranges::none_of(rules.groups, namesIt))
        throw CommandError("--group " + id + ": an id is twelve hexadecimal digits, as `report` gives them");
}

} // namespace

TrialSpec specOf(const TrialOptions& options) {
    TrialSpec spec{.command = options.command,
                   .takesStacks = options.takesStacks,
                   .usesTerminal = options.usesTerminal,
                   .facets = facetsOfCheckout()};
    if (options.timeoutSeconds > 0)
        spec.timeout = Duration(std::llround(options.timeoutSeconds * 1000));
    return spec;
}

TrialPlace placeOf(const TrialOptions& options) {
    constexpr unsigned kJobsOnSlurm = 32;
    return {options.folder.starts_with('-') ? "./" + options.folder : options.folder,
            options.jobs.value_or(options.slurm ? kJobsOnSlurm : 1), options.slurm, warn};
}

ExperimentPlan planOf(const ExperimentOptions& options, std::vector<std::string> identity, unsigned usualMaxRuns) {
    identity.emplace_back("--");
    identity.insert(identity.end(), options.trials.command.begin(), options.trials.command.end());
    return {placeOf(options.trials), options.maxRuns.value_or(usualMaxRuns), std::move(identity)};
}

std::function<void(const Progress&)> progressShower(const TrialOptions& options) {
    if (!options.printsProgressAsJson && !isTerminal(stderr))
        return {};
    return [isJson = options.printsProgressAsJson, shown = std::string()](const Progress& progress) mutable {
        std::string text = isJson ? toJsonLine(progress) : lineOf(progress);
        if (text == shown)
            return;
        if (isJson)
            std::fprintf(stderr, "%s\n", text.c_str());
        else
            showProgress(text);
        shown = std::move(text);
    };
}

std::optional<int> conduct(Conductor& conductor, Experiment& experiment, const ExperimentOptions& options) {
    if (!options.group.empty())
        checkIsGroupId(options.group, conductor.reader().rules());
    const std::optional<int> signal = conductor.run(experiment, progressShower(options.trials));
    showProgress({});
    Document document = conductor.documentOf(experiment);
    if (signal)
        document.blocks.emplace_back(Paragraph{{{"It was stopped. The same command goes on from those trials."}}});
    const std::string json = conductor.jsonOf(experiment);
    write({.document = [&](const Extent&) { return document; }, .json = [&] { return std::string(json); }},
          options.output);
    for (const auto& [name, bytes] : {std::pair("result.md", toMarkdown(document)), {"result.json", json}}) {
        if (const std::optional<std::string> error = saveFile(stateFolder(options.trials.folder) / name, bytes))
            warn(*error);
    }
    return signal;
}

ExitStatus endBy(std::optional<int> signal) {
    if (signal) {
        std::signal(*signal, SIG_DFL);
        std::raise(*signal);
    }
    return ExitStatus::Ok;
}

} // namespace flakescope::cli
