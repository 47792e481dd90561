#include "experiments/amplify/AmplifyReport.h"

#include "experiments/amplify/Wrappers.h"
#include "report/JsonValues.h"
#include "report/Wording.h"
#include "stats/Statistics.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace flakescope {
namespace {

using SearchState = ConditionSearch::State;

/// A bug that is not the one followed, with the conditions under which it struck most surely.
struct OtherBug {
    BugId bug;
    Conditions conditions; ///< none if it showed by itself
    Rate rate;
};

Score scoreUnder(const ConditionSearch& search, const Conditions& conditions) {
    return search.all().scoreOf(conditions, search.bug());
}

double pOf(const Score& score, const Score& plain) {
    return score.rate.hits == 0 || plain.rate.of == 0 ? 1 : fisherP(score.rate, plain.rate);
}

/// The most hits per minute first.
std::vector<Conditions> rankedConditions(const ConditionSearch& search) {
    std::vector<Conditions> all = search.all().tried();
    std::ranges::stable_sort(all, std::greater(),
                             [&](const auto& one) { return scoreUnder(search, one).hitsPerMinute(); });
    return all;
}

std::vector<OtherBug> otherBugsOf(const ConditionSearch& search) {
    std::vector<Conditions> all = search.all().tried();
    all.insert(all.begin(), Conditions());
    std::vector<OtherBug> others;
    for (const Conditions& conditions : all) {
        for (const BugId bug : search.all().bugsUnder(conditions)) {
            const OtherBug other{bug, conditions, search.all().scoreOf(conditions, bug).rate};
            const auto known = std::ranges::find(others, bug, &OtherBug::bug);
            if (known == others.end())
                others.push_back(other);
            else if (!known->conditions.isPlain() && other.rate.low() > known->rate.low())
                *known = other;
        }
    }
    std::erase_if(others, [&](const OtherBug& other) { return other.bug == search.bug(); });
    std::ranges::stable_sort(others, std::greater(), [](const OtherBug& other) { return other.rate.low(); });
    return others;
}

std::string figureText(double number) {
    return number >= 10 ? withCommas(static_cast<uint64_t>(std::llround(number))) : fmt::format("{:.2g}", number);
}

std::string scoreText(const Score& score) {
    return fmt::format("{}, {} hits per minute", rateText(score.rate), figureText(score.hitsPerMinute()));
}

/// With enough trials that none but a fixed bug is likely to pass them all: 95% sure at the lowest plausible rate.
std::string repeatLineOf(const Conditions& conditions, const Rate& rate, const AmplifyNotes& notes) {
    const double trials = std::ceil(std::log(0.05) / std::log1p(-rate.low()));
    std::vector<std::string> words{
        "flakescope-cli", "repeat",         "-n", fmt::format("{}", std::max(trials, 10.0)), "-o", "amplified",
        "--under",        conditions.name()};
    words.insert(words.end(), notes.repeatOptions.begin(), notes.repeatOptions.end());
    words.emplace_back("--");
    words.insert(words.end(), notes.command.begin(), notes.command.end());
    return shellLineOf(words);
}

void addFinding(std::vector<Block>& blocks, const ConditionSearch& search, const Bugs& bugs,
                const AmplifyNotes& notes) {
    const Conditions& best = search.candidate();
    const Score score = search.fresh().scoreOf(best, search.bug());
    const Score plain = search.fresh().scoreOf({}, search.bug());
    const std::string gain =
        plain.rate.hits == 0
            ? "."
            : ", at " + figureText(score.hitsPerMinute() / plain.hitsPerMinute()) + " times the hits per minute.";
    blocks.emplace_back(Paragraph{{strong("The bug strikes most under "), code(best.name()), {gain}}});
    blocks.emplace_back(
        Bullets{{{{"Fresh trials under it: " + scoreText(score)}}, {{"Fresh plain trials: " + scoreText(plain)}}}});
    for (const auto& [condition, seed] : best.seeds)
        blocks.emplace_back(Paragraph{{code(nameOf(condition)), {fmt::format(" hints at {}.", hintOf(condition))}}});
    const BugId bug = search.bug().value_or(Bugs::kUnexplained);
    const bool slows = best.has(Condition::OneCpu) || best.has(Condition::Load) || best.has(Condition::Stalls);
    if (bug == Bugs::kUnexplained)
        blocks.emplace_back(Paragraph{{{"The hits name no cause, so they may be of another bug than the plain ones. "
                                        "Compare their logs."}}});
    else if (slows && bugs.kindOf(bug) == IncidentKind::Hang)
        blocks.emplace_back(
            Paragraph{{{"These conditions slow the command, so a hit may be a slow run and not the hang. "
                        "Try a longer timeout, and --stacks."}}});
    blocks.emplace_back(Listing{
        .caption = "To run it once", .lines = {shellLineOf(commandUnder(best, notes.command))}, .language = "sh"});
    blocks.emplace_back(
        Listing{.caption = "To test a fix (if the bug is still there, it is at least 95% likely to show)",
                .lines = {repeatLineOf(best, score.rate, notes)},
                .language = "sh"});
}

Text lackOfFinding(const ConditionSearch& search, const AmplifyNotes& notes) {
    const Rate plain = scoreUnder(search, {}).rate;
    const Span inconclusive = strong("Inconclusive.");
    const Span goesOn{" With a larger --max-runs it goes on."};
    if (search.state() == SearchState::NoDifference)
        return {strong("No difference."),
                {plain.hits == plain.of ? " The bug strikes in every plain trial already."
                                        : " No condition gives markedly more hits per minute."}};
    if (!search.bug() && !notes.givenGroup.empty())
        return {inconclusive,
                {" The group "},
                code(notes.givenGroup),
                {" did not show in any trial."},
                goesOn,
                {notes.takesStacks ? "" : kIdMayNeedStacks}};
    if (!search.bug() && search.all().bugsUnder({}).empty())
        return {inconclusive, {" Nothing went wrong in " + counted(plain.of, "plain trial") + "."}, goesOn};
    if (search.state() == SearchState::Confirming)
        return {
            inconclusive, {" Fresh trials have not confirmed "}, code(search.candidate().name()), {" yet."}, goesOn};
    return {inconclusive, {" No condition stands out yet."}, goesOn};
}

Table tableOfConditions(const ConditionSearch& search) {
    Table table{.columns = {{"Conditions"}, {"Hits", true}, {"Rate", true}, {"Hits per minute", true}}};
    std::vector<Conditions> rows = rankedConditions(search);
    rows.insert(rows.begin(), Conditions());
    for (const Conditions& conditions : rows) {
        const Score score = scoreUnder(search, conditions);
        table.rows.push_back({{code(conditions.name())},
                              {{countText(score.rate)}},
                              {{shareText(score.rate)}},
                              {{figureText(score.hitsPerMinute())}}});
    }
    return table;
}

void addOtherBugs(std::vector<Block>& blocks, const ConditionSearch& search, const Bugs& bugs) {
    constexpr size_t kMostOthers = 10;
    const std::vector<OtherBug> others = otherBugsOf(search);
    if (others.empty())
        return;
    blocks.emplace_back(Paragraph{{{"These showed too, and were not counted as hits. To follow one, run the same "
                                    "command with its --group."}}});
    Table table{.columns = {{"Group"}, {"Under"}, {"Trials", true}, {"Title"}}};
    for (const OtherBug& other : std::span(others).first(std::min(others.size(), kMostOthers))) {
        const std::string id = bugs.idOf(other.bug);
        table.rows.push_back({{id.empty() ? Span{"no id"} : code(id)},
                              {code(other.conditions.name())},
                              {{countText(other.rate)}},
                              {code(shortened(bugs.titleOf(other.bug), 100))}});
    }
    blocks.emplace_back(std::move(table));
    sayLeftOut(blocks, others.size(), kMostOthers, "group");
}

Json bestAsJson(const ConditionSearch& search, const AmplifyNotes& notes) {
    const Conditions& best = search.candidate();
    const Score score = search.fresh().scoreOf(best, search.bug());
    const Score plain = search.fresh().scoreOf({}, search.bug());
    Json hints = Json::array();
    for (const auto& [condition, seed] : best.seeds)
        hints.push_back(hintOf(condition));
    return {{"conditions", best.names()},
            {"rate", toJson(score.rate)},
            {"hits_per_minute", score.hitsPerMinute()},
            {"baseline", toJson(plain.rate)},
            {"baseline_hits_per_minute", plain.hitsPerMinute()},
            {"p", pOf(score, plain)},
            {"hints", std::move(hints)},
            {"command", shellLineOf(commandUnder(best, notes.command))},
            {"repeat", repeatLineOf(best, score.rate, notes)}};
}

std::string stageOf(const ConditionSearch& search) {
    switch (search.state()) {
    case SearchState::Reproducing:
        return "waiting for the bug to show by itself";
    case SearchState::Halving:
        return "comparing " + counted(search.fieldSize(), "condition");
    case SearchState::Combining:
        return "trying the winners together";
    case SearchState::Confirming:
        return "confirming " + search.candidate().name() + " on fresh trials";
    case SearchState::Found:
    case SearchState::NoDifference:
    case SearchState::NotReproduced:
        break;
    }
    return "done";
}

} // namespace

Document documentOf(const ConditionSearch& search, const Bugs& bugs, const AmplifyNotes& notes) {
    Document document{.title = "Conditions that amplify the bug"};
    std::vector<Block>& blocks = document.blocks;
    if (search.state() == SearchState::Found)
        addFinding(blocks, search, bugs, notes);
    else
        blocks.emplace_back(Paragraph{lackOfFinding(search, notes)});
    if (search.bug())
        blocks.emplace_back(tableOfConditions(search));
    addOtherBugs(blocks, search, bugs);
    for (const SkippedCondition& skipped : notes.skipped) {
        Text note{{"Skipped "}, code(nameOf(skipped.condition)), {": " + skipped.reason + "."}};
        if (!skipped.complaint.empty())
            note.insert(note.end(), {{" "}, code(skipped.complaint)});
        blocks.emplace_back(Paragraph{std::move(note), true});
    }
    return document;
}

void addAmplification(JsonPage& json, const ConditionSearch& search, const Bugs& bugs, const AmplifyNotes& notes) {
    const bool isFound = search.state() == SearchState::Found;
    const Score plain = scoreUnder(search, {});
    json.add("verdict", isFound                                       ? "found"
                        : search.state() == SearchState::NoDifference ? "no_difference"
                                                                      : "inconclusive");
    json.add("baseline", toJson(plain.rate));
    const std::vector<Conditions> ranked = rankedConditions(search);
    json.addList("conditions", ranked.size(), [&](size_t i) {
        const Score score = scoreUnder(search, ranked[i]);
        return Json{{"name", ranked[i].name()},
                    {"rate", toJson(score.rate)},
                    {"p", pOf(score, plain)},
                    {"hits_per_minute", score.hitsPerMinute()}};
    });
    json.add("best", isFound ? bestAsJson(search, notes) : Json());
    const std::vector<OtherBug> others = otherBugsOf(search);
    json.addList("other_groups", others.size(), [&](size_t i) {
        return Json{{"group", textOrNull(bugs.idOf(others[i].bug))},
                    {"title", bugs.titleOf(others[i].bug)},
                    {"conditions", others[i].conditions.names()},
                    {"rate", toJson(others[i].rate)}};
    });
    json.addList("skipped", notes.skipped.size(), [&](size_t i) {
        const SkippedCondition& skipped = notes.skipped[i];
        return Json{{"name", nameOf(skipped.condition)},
                    {"reason", skipped.reason + (skipped.complaint.empty() ? "" : ": " + skipped.complaint)}};
    });
}

Progress progressOf(const ConditionSearch& search) {
    Progress progress{.stage = stageOf(search), .caption = "Rate under each condition", .runsLeft = search.runsLeft()};
    std::vector<Conditions> all = search.all().tried();
    all.insert(all.begin(), Conditions());
    for (const Conditions& conditions : all) {
        const Rate rate = scoreUnder(search, conditions).rate;
        progress.bars.push_back({conditions.name(), rate.value(), rate});
    }
    return progress;
}

} // namespace flakescope
