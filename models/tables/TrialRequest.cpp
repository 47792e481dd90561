#include "tables/TrialRequest.h"

#include "formats/commands/ShellWords.h"
#include "report/Reproduce.h"
#include "status/Background.h"
#include "text/Strings.h"

#include <QStandardPaths>

#include <filesystem>

namespace flakescope {
namespace {

/// Nothing unless the line only starts a program, with words that a shell would not expand.
std::optional<std::vector<std::string>> plainWordsOf(const std::string& line) {
    // The parser leaves out a redirection or a comment, and with it this last word.
    constexpr std::string_view kLastWord = "end-of-the-command";
    std::optional<ShellCommand> command = parseShellCommand(line + ' ' + std::string(kLastWord));
    if (!command || command->words.size() < 2 || command->words.back().text != kLastWord)
        return std::nullopt;
    command->words.pop_back();
    std::vector<std::string> words;
    if (!command->variables.empty())
        words.emplace_back("env");
    for (const ShellWord& variable : command->variables) {
        if (after(variable.spelling, "=") != shellQuoted(after(variable.text, "=")))
            return std::nullopt;
        words.push_back(variable.text);
    }
    for (const ShellWord& word : command->words) {
        if (word != ShellWord::literal(word.text))
            return std::nullopt;
        words.push_back(word.text);
    }
    return words;
}

std::string obstacleToShrinking(const AnalysedRun& run, const Incident& incident) {
    if (!incident.test)
        return "It struck outside any test, so there is no list of tests to shrink.";
    if (run.isRecorded())
        return "Its run is from a history, and shrinking needs the whole log.";
    const Artifact& log = *run.artifacts.at(incident.artifact.value());
    if (!log.memberName.empty() || log.keepAlive)
        return "Its log is inside an archive or came through a pipe. Open it as a file of its own.";
    const auto isOtherTest = [&](const TestResult& result) { return result.test != incident.test; };
    if (run.logNamesPasses() && std::ranges::none_of(run.results, isOtherTest))
        return "Its test ran alone, so there is no list of tests to shrink.";
    return {};
}

/// Empty if the occurrence's log records none that is safe to offer.
std::string recordedCommand(const Collection& collection, GroupId group, IncidentRef occurrence) {
    const std::vector<Reproduction> all = reproductionsOf(collection, {group, {occurrence}, {occurrence.run}}, nullptr);
    return all.empty() ? std::string() : all.back().command;
}

/// A facet comes from a log, and must not pass for an option. Empty if it will not do.
std::string revisionOf(std::string_view commit) {
    if (std::ranges::all_of(commit, isHexDigit))
        return std::string(commit.substr(0, 12));
    return std::string(commit.starts_with('-') || commit.size() > 200 || !isPlainLine(commit) ? "" : commit);
}

void proposeCommits(TrialRequest& request, const Standing* standing) {
    if (!standing || !standing->commits)
        return;
    if (std::string bad = revisionOf(standing->commits->firstBad.commit); !bad.empty())
        request.bad = std::move(bad);
    if (const GoodCommit* const good = standing->commits->goodForBisect())
        request.good = revisionOf(good->commit);
}

} // namespace

std::string_view nameOf(TrialKind kind) {
    switch (kind) {
    case TrialKind::Amplify:
        return "amplify";
    case TrialKind::Shrink:
        return "shrink";
    case TrialKind::Bisect:
        return "bisect";
    case TrialKind::Repeat:
        break;
    }
    return "repeat";
}

bool TrialRequest::needsShell() const {
    return !trim(command).empty() && !plainWordsOf(command);
}

std::string TrialRequest::absoluteFolder() const {
    return (std::filesystem::path(directory) / folder).lexically_normal();
}

std::vector<std::string> TrialRequest::arguments() const {
    std::vector<std::string> words{std::string(nameOf(kind))};
    const auto add = [&words](const std::string& option, const std::string& value) {
        if (value.starts_with('-')) // by itself, it would be taken for an option
            words.push_back(option + '=' + value);
        else if (!value.empty())
            words.insert(words.end(), {option, value});
    };
    const auto addCount = [&add](const std::string& option, std::optional<unsigned> count) {
        add(option, count ? std::to_string(*count) : "");
    };
    add("--output", folder);
    addCount(kind == TrialKind::Repeat ? "--count" : "--max-runs", mostTrials);
    addCount("--until-hits", untilHits);
    add("--from", badLog);
    add("--good", good);
    add("--bad", bad);
    add("--build", build);
    if (countsOnlyGroup && kind != TrialKind::Shrink)
        add("--group", group);
    if (jobs > 1 || slurm)
        addCount("--jobs", jobs);
    addCount("--timeout", timeoutSeconds);
    if (takesStacks)
        words.emplace_back("--stacks");
    if (slurm)
        words.push_back(slurm->empty() ? "--slurm" : "--slurm=" + *slurm);
    words.emplace_back("--");
    if (const auto plain = plainWordsOf(command))
        words.insert(words.end(), plain->begin(), plain->end());
    else if (needsShell())
        words.insert(words.end(), {"sh", "-c", command});
    return words;
}

std::string TrialRequest::shellLine() const {
    std::string line = "cd " + shellQuoted(directory) + " && flakescope-cli";
    for (const std::string& word : arguments())
        line += ' ' + shellQuoted(word);
    return line;
}

TrialOffer offerFor(TrialKind kind, const Collection& collection, const GroupTally& tally) {
    const Group& group = collection[tally.group];
    TrialOffer offer{{.kind = kind,
                      .folder = std::string(nameOf(kind)) + '-' + group.id,
                      .group = group.id,
                      .groupTitle = group.title}};
    // The latest occurrence that will do; better, the latest of those with a command.
    constexpr size_t kMostOccurrences = 20;
    const auto latest = std::span(tally.occurrences).last(std::min(tally.occurrences.size(), kMostOccurrences));
    std::optional<IncidentRef> chosen;
    for (auto ref = latest.rbegin(); ref != latest.rend() && offer.request.command.empty(); ++ref) {
        offer.obstacle = kind == TrialKind::Shrink ? obstacleToShrinking(collection[ref->run], collection[*ref]) : "";
        if (!offer.obstacle.empty())
            continue;
        offer.request.command = recordedCommand(collection, tally.group, *ref);
        if (!chosen || !offer.request.command.empty())
            chosen = *ref;
    }
    if (!chosen)
        return offer;
    offer.obstacle.clear();
    const AnalysedRun& run = collection[chosen->run];
    const Incident& incident = collection[*chosen];
    // With a stack, a silent crash or hang would be another group, and so never a hit.
    const bool isSilent =
        !incident.hasFrames() && (incident.kind == IncidentKind::Crash || incident.kind == IncidentKind::Hang);
    offer.request.takesStacks = kind == TrialKind::Repeat || !isSilent;
    if (!offer.request.command.empty())
        offer.request.commandLog = run.pathOf(incident.artifact);
    if (kind == TrialKind::Shrink)
        offer.request.badLog = run.artifacts.at(incident.artifact.value())->file + ':' + std::to_string(incident.line);
    if (kind == TrialKind::Bisect) {
        const std::string_view commit = run.facet("commit");
        offer.request.bad = !commit.empty() && std::ranges::all_of(commit, isHexDigit) ? commit.substr(0, 12) : "HEAD";
        proposeCommits(offer.request, standingOf(collection, tally.group));
        if (QStandardPaths::findExecutable("git").isEmpty())
            offer.obstacle = "It needs git, which is not installed.";
    }
    return offer;
}

} // namespace flakescope
