#include "report/ComparisonReport.h"

#include "report/JsonValues.h"
#include "report/Wording.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace flakescope {
namespace {

std::string pText(double p) {
    return p < 0.0001 ? "p < 0.0001" : fmt::format("p = {:.2g}", p);
}

/// What got worse comes first.
constexpr std::array kVerdictsInOrder{Verdict::New,        Verdict::MoreFrequent, Verdict::Gone,  Verdict::Rarer,
                                      Verdict::TooFewRuns, Verdict::StillThere,   Verdict::Absent};

/// Rounded up, so that "below" stays true.
std::string boundText(uint32_t cleanRuns) {
    const double bound = boundAfterCleanRuns(cleanRuns);
    const double steps = bound < 0.00004 ? 1e6 : bound < 0.0009 ? 1e4 : 1e3;
    return percentText(std::ceil(bound * steps) / steps);
}

std::string cleanRunsText(const RateChange& change) {
    return counted(change.cleanRuns, "run") + (change.shortfalls.empty() ? "" : " that got as far");
}

/// Completes "12 ...".
std::string_view wordsFor(Shortfall shortfall, size_t tests) {
    switch (shortfall) {
    case Shortfall::TimedOut:
        return "timed out";
    case Shortfall::Crashed:
        return "crashed in another way";
    case Shortfall::Incomplete:
        return "did not finish";
    case Shortfall::FailedEarly:
        return "failed with no test run, and may never have started";
    case Shortfall::NoResult:
        return "showed no result";
    case Shortfall::TestNotRun:
        return tests == 1 ? "no longer ran the test" : "no longer ran the tests";
    case Shortfall::TestErrored:
        return "had an error in the test";
    case Shortfall::OtherProgram:
        break;
    }
    return "ran another program";
}

std::string shortfallsText(const RateChange& change) {
    std::vector<std::string> parts;
    parts.reserve(change.shortfalls.size());
    for (const auto& [shortfall, runs] : change.shortfalls)
        parts.push_back(fmt::format("{} {}", withCommas(runs), wordsFor(shortfall, change.victims)));
    return join(parts, "; ");
}

std::string whyTooFew(const RateChange& change) {
    const uint32_t needed = change.judgement.cleanRunsNeeded.value_or(0);
    if (change.cleanRuns == 0 && !change.shortfalls.empty()) {
        return fmt::format("No later run is known to have got as far as {}: {}. It takes {}.",
                           change.id.empty() ? "one of the crashes" : "this bug", shortfallsText(change),
                           counted(needed, "clean run"));
    }
    return fmt::format("Not seen in {}, but that could be luck ({}). It takes {} in all: {} more.",
                       cleanRunsText(change), pText(change.judgement.p), counted(needed, "clean run"),
                       withCommas(needed - std::min(needed, change.cleanRuns)));
}

std::string reasonFor(const RateChange& change) {
    const Judgement& judgement = change.judgement;
    const std::string p = pText(judgement.p);
    const std::string move =
        change.narrowed ? fmt::format("From {} to {} runs that got as far", countText((*change.narrowed)[kBefore]),
                                      countText((*change.narrowed)[kAfter]))
                        : fmt::format("From {} to {}", percentText(change.sides[kBefore].rate.value()),
                                      percentText(change.sides[kAfter].rate.value()));
    switch (judgement.verdict) {
    case Verdict::Gone:
        return fmt::format(
            "Not seen in {}, which is unlikely to be luck ({}). Its rate is now below {} (a one-sided 95% bound).",
            cleanRunsText(change), p, boundText(change.cleanRuns));
    case Verdict::TooFewRuns:
        return whyTooFew(change);
    case Verdict::Rarer:
        return fmt::format("{}, which is unlikely to be luck ({}), but it still occurs.", move, p);
    case Verdict::StillThere:
        return fmt::format("{}, which is within chance ({}).", move, p);
    case Verdict::MoreFrequent:
        return fmt::format("{}, which is unlikely to be chance ({}).", move, p);
    case Verdict::New:
        if (change.sides[kBefore].rate.of == 0)
            return change.onlyTest.empty() ? "There are no runs before." : "Its test did not run before.";
        return fmt::format(fmt::runtime(judgement.isSignificant()
                                            ? "Not seen before, which is unlikely to be chance ({})."
                                            : "Not seen before, but the earlier runs could have missed it ({})."),
                           p);
    case Verdict::Absent:
        break;
    }
    return "No run crashed on either side.";
}

Text valuesText(const std::vector<std::string>& values, const Extent& extent) {
    constexpr size_t kMostValues = 8;
    Text text;
    for (const std::string& value : std::span(values).first(std::min(values.size(), kMostValues)))
        text.insert(text.end(), {{text.empty() ? "" : ", "}, code(shortened(value, extent.lineBytes))});
    if (values.size() > kMostValues)
        text.push_back({fmt::format(" and {} more", withCommas(values.size() - kMostValues))});
    return values.empty() ? Text{{"not recorded"}} : text;
}

void addChange(std::vector<Block>& blocks, const RateChange& change, const Extent& extent) {
    blocks.emplace_back(Paragraph{verdictText(change)});
    Bullets facts{
        {{{"Before: " + rateText(change.sides[kBefore].rate)}}, {{"After: " + rateText(change.sides[kAfter].rate)}}}};
    if (!change.onlyTest.empty())
        facts.items.push_back({{"Of the runs that reached "}, code(shortened(change.onlyTest, extent.lineBytes))});
    blocks.emplace_back(std::move(facts));
}

void addEnvironment(std::vector<Block>& blocks, const std::vector<FacetChange>& changes, const Extent& extent) {
    blocks.emplace_back(Heading{2, {{"What changed in the environment"}}});
    Table table{{{"Facet"}, {"Before"}, {"After"}}, {}, {}};
    for (const FacetChange& change : std::span(changes).first(std::min(changes.size(), extent.other)))
        table.rows.push_back({{code(shortened(change.name, extent.lineBytes))},
                              valuesText(change.values[kBefore], extent),
                              valuesText(change.values[kAfter], extent)});
    if (changes.empty())
        blocks.emplace_back(Paragraph{{{"Nothing that the logs record."}}});
    else
        blocks.emplace_back(std::move(table));
    sayLeftOut(blocks, changes.size(), extent.other, "facet");
}

Json changeJson(const RateChange& change) {
    const Judgement& judgement = change.judgement;
    Json json = Json::object();
    if (!change.id.empty())
        json = {{"id", change.id}, {"kind", nameOf(change.kind)}, {"title", change.title}};
    json["verdict"] = nameOf(judgement.verdict);
    json["before"] = toJson(change.sides[kBefore].rate);
    json["after"] = toJson(change.sides[kAfter].rate);
    json["p"] = Json::parse(fmt::format("{:.4g}", judgement.p)); // the last digits depend on the maths library
    json["clean_runs_needed"] = judgement.cleanRunsNeeded ? Json(*judgement.cleanRunsNeeded) : Json();
    json["test"] = textOrNull(change.onlyTest);
    json["explanation"] = plainText(verdictText(change));
    return json;
}

} // namespace

std::string_view sideWord(size_t side) {
    return side == kBefore ? "before" : "after";
}

std::string verdictWord(Verdict verdict) {
    return replaceAll(nameOf(verdict), "_", " ");
}

Text verdictText(const RateChange& change) {
    std::string word = verdictWord(change.judgement.verdict) + '.';
    word[0] = static_cast<char>(word[0] - 'a' + 'A');
    Text text{strong(word), {' ' + reasonFor(change)}};
    if (!change.shortfalls.empty() && (change.cleanRuns > 0 || change.narrowed))
        text[1].text += " Later runs that do not count: " + shortfallsText(change) + '.';
    if (change.sides[kAfter].rate.estimated && change.sides[kAfter].rate.hits == 0 && change.cleanRuns > 0)
        text[1].text += " This takes it that the test still ran: the logs do not name the tests that passed.";
    if (!change.newProgram.empty())
        text.insert(
            text.end(),
            {{" This takes "}, code(shortened(change.newProgram, 100)), {" to be the same program under a new name."}});
    return text;
}

bool isWorse(Verdict verdict) {
    return verdict == Verdict::New || verdict == Verdict::MoreFrequent;
}

std::vector<const RateChange*> changesInOrder(const Comparison& comparison) {
    std::vector<const RateChange*> changes;
    for (const Verdict verdict : kVerdictsInOrder) {
        if (verdict == Verdict::Gone && comparison.crashes.judgement.verdict != Verdict::Absent)
            changes.push_back(&comparison.crashes);
        for (const RateChange& change : comparison.groups) {
            if (change.judgement.verdict == verdict)
                changes.push_back(&change);
        }
    }
    if (changes.empty())
        changes.push_back(&comparison.crashes);
    return changes;
}

std::optional<GroupMark> markOf(const Comparison& comparison, const RateChange& change, size_t ownSide) {
    if (change.id.empty())
        return std::nullopt;
    const Grouping& own = comparison.sides[ownSide]->collection().grouping;
    if (const std::optional<GroupId> group = own.withId(change.id))
        return own.markOf(*group);
    const Grouping& other = comparison.sides[1 - ownSide]->collection().grouping;
    const std::optional<GroupId> group = other.withId(change.id);
    return GroupMark{change.kind, static_cast<uint32_t>(std::ranges::count(own.groups, change.kind, &Group::kind)) +
                                      (group ? other.markOf(*group).rank : 0)};
}

std::string comparisonHeadline(const Comparison& comparison) {
    for (const size_t side : {kBefore, kAfter}) {
        if (comparison.crashes.sides[side].rate.of == 0)
            return fmt::format("There are no runs {} to compare with.", sideWord(side));
    }
    std::map<Verdict, size_t> counts;
    for (const RateChange& change : comparison.groups)
        ++counts[change.judgement.verdict];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const Verdict verdict : kVerdictsInOrder) {
        if (const size_t count = counts[verdict]; count > 0)
            parts.push_back(withCommas(count) + (verdict == Verdict::TooFewRuns ? " with " : " ") +
                            verdictWord(verdict));
    }
    return parts.empty() ? "Neither side has a crash or a failed test."
                         : fmt::format("{}: {}.", counted(comparison.groups.size(), "problem"), join(parts, ", "));
}

std::string comparisonFilter(const Comparison& comparison, size_t side) {
    Filter filter = comparison.sides[side]->filter();
    filter.facets.erase(comparison.facet);
    return filter.describe(comparison.sides[side]->collection());
}

Document comparisonDocument(const Comparison& comparison, const Extent& extent) {
    const auto clipped = [&](std::string_view text) { return code(shortened(text, extent.lineBytes)); };
    const Text title{
        {"Comparison of "}, clipped(comparison.names[kBefore]), {" with "}, clipped(comparison.names[kAfter])};
    Document document{plainText(title), {}};
    std::vector<Block>& blocks = document.blocks;
    blocks.emplace_back(Heading{1, title});
    blocks.emplace_back(Paragraph{{strong(comparisonHeadline(comparison))}});
    Bullets sides;
    for (const size_t side : {kBefore, kAfter}) {
        const Collection& collection = comparison.sides[side]->collection();
        Text& text = sides.items.emplace_back(Text{{side == kBefore ? "Before: " : "After: "},
                                                   clipped(comparison.names[side]),
                                                   {", " + counted(comparison.crashes.sides[side].rate.of, "run")}});
        if (!comparison.facet.empty())
            text.insert(text.end(), {{" of "}, clipped(collection.title())});
        if (const std::string filter = comparisonFilter(comparison, side); !filter.empty())
            text.insert(text.end(), {{", filtered to "}, clipped(filter)});
        if (!collection.problems.empty())
            text.push_back({"; " + counted(collection.problems.size(), "file") + " not read, or not in full"});
    }
    blocks.emplace_back(std::move(sides));
    const std::vector<const RateChange*> changes = changesInOrder(comparison);
    size_t groups = 0;
    for (size_t i = 0; i < changes.size() && (groups < extent.groups || changes[i]->id.empty()); ++i) {
        groups += changes[i]->id.empty() ? 0U : 1U;
        if (extent.isPaged) {
            blocks.emplace_back(ItemFigure{Figure::Change, i});
        } else {
            blocks.emplace_back(
                Heading{3, {changes[i]->id.empty() ? Span{changes[i]->title} : clipped(changes[i]->title)}});
            addChange(blocks, *changes[i], extent);
        }
    }
    sayLeftOut(blocks, comparison.groups.size(), extent.groups, "group");
    addEnvironment(blocks, comparison.environment, extent);
    return document;
}

std::string comparisonJson(const Comparison& comparison) {
    JsonPage page;
    for (const size_t side : {kBefore, kAfter})
        page.add(sideWord(side), {{"name", comparison.names[side]},
                                  {"runs", comparison.sides[side]->runs().size()},
                                  {"filter", textOrNull(comparisonFilter(comparison, side))}});
    page.add("crashes", changeJson(comparison.crashes));
    page.addList("groups", comparison.groups.size(), [&](size_t i) { return changeJson(comparison.groups[i]); });
    page.addList("environment", comparison.environment.size(), [&](size_t i) {
        const FacetChange& change = comparison.environment[i];
        return Json{{"facet", change.name}, {"before", change.values[kBefore]}, {"after", change.values[kAfter]}};
    });
    return page.finish();
}

} // namespace flakescope
