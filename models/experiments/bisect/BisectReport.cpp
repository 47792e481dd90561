#include "experiments/bisect/BisectReport.h"

#include "experiments/Bugs.h"
#include "report/JsonValues.h"
#include "report/Wording.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace flakescope {
namespace {

using State = CulpritSearch::State;

/// The likeliest first. It has all suspects, and otherwise as many as hold 99% of the probability, up to twenty.
std::vector<size_t> candidatesOf(const CulpritSearch& search, const CommitRange& range) {
    if (search.state() == State::AmongSkipped)
        return search.suspects();
    if (search.state() != State::Found && search.state() != State::Narrowing)
        return {};
    std::vector<size_t> commits(range.graph.bad());
    std::iota(commits.begin(), commits.end(), CommitGraph::kGood + 1);
    std::ranges::stable_sort(commits, std::greater(), [&](size_t commit) { return search.probabilityOf(commit); });
    size_t count = 0;
    for (double sum = 0; count < std::min<size_t>(commits.size(), 20) && sum < 0.99; ++count)
        sum += search.probabilityOf(commits[count]);
    commits.resize(count);
    return commits;
}

/// A posterior is never certain, whatever it rounds to.
std::string probabilityText(double probability) {
    return percentText(std::min(probability, 0.999));
}

Text foundText(const CulpritSearch& search, const CommitRange& range) {
    const size_t culprit = search.suspects().front();
    return {strong("The first bad commit is "),
            code(shortHash(range.commits[culprit].hash)),
            {" "},
            code(range.commits[culprit].subject),
            {", with a probability of " + probabilityText(search.probabilityOf(culprit)) + "."}};
}

Text answerOf(const CulpritSearch& search, const CommitRange& range, const BisectNotes& notes) {
    const uint32_t trials = search.evidence().trialsAtBad;
    const Span inconclusive = strong("Inconclusive.");
    switch (search.state()) {
    case State::Found:
        return foundText(search, range);
    case State::AmongSkipped:
        return {inconclusive,
                {fmt::format(" The first bad commit is one of {}, which no trial can tell apart, because of commits "
                             "that had to be skipped.",
                             withCommas(search.suspects().size()))}};
    case State::NoDifference:
        if (!notes.givenGroup.empty())
            return {strong("No difference."), {" The group is not markedly more common at the bad commit."}};
        return {strong("No difference."),
                {" No group is markedly more common at the bad commit than at the good one. One that strikes less "
                 "often than " +
                 percentText(Rate{0, trials}.high()) + " may have gone unseen."}};
    case State::Reproducing:
        if (notes.givenGroup.empty())
            return {inconclusive, {" Nothing went wrong in " + counted(trials, "trial") + " of the bad commit."}};
        return {inconclusive,
                {" The group "},
                code(notes.givenGroup),
                {" did not show in " + counted(trials, "trial") + " of the bad commit."},
                {notes.takesStacks ? "" : kIdMayNeedStacks}};
    case State::Comparing:
        return {inconclusive,
                {" So far no group is clearly more common at the bad commit than at the good one. With "
                 "a larger --max-runs it goes on."}};
    case State::Narrowing:
        break;
    }
    return {inconclusive, {" No commit is likely enough yet. With a larger --max-runs it goes on."}};
}

/// On both sides of the likeliest culprit, or else at the two ends.
std::pair<Rate, Rate> ratesOf(const CulpritSearch& search, const CommitRange& range) {
    if (!search.suspects().empty()) {
        const Posterior::Hypothesis& culprit = search.posterior().culprits[search.suspects().front()];
        return {culprit.before, culprit.after};
    }
    if (const std::optional<size_t> group = search.group())
        return {search.rateAt(*group, CommitGraph::kGood), search.rateAt(*group, range.graph.bad())};
    return {{}, {0, search.evidence().trialsAtBad}};
}

Rate rateAt(const CulpritSearch& search, size_t commit) {
    return search.group() ? search.rateAt(*search.group(), commit) : Rate();
}

Table tableOf(std::span<const size_t> commits, const CulpritSearch& search, const CommitRange& range) {
    Table table{.columns = {{"Commit"}, {"Probability", true}, {"Hits", true}, {"Subject"}}};
    for (const size_t commit : commits) {
        const Rate rate = rateAt(search, commit);
        const std::string hits = search.evidence().skipped.contains(commit) ? "skipped"
                                 : rate.of == 0                             ? "not tried"
                                                                            : countText(rate);
        table.rows.push_back({{code(shortHash(range.commits[commit].hash))},
                              {{probabilityText(search.probabilityOf(commit))}},
                              {{hits}},
                              {code(shortened(range.commits[commit].subject, 100))}});
    }
    return table;
}

} // namespace

std::string shortHash(std::string_view hash) {
    return std::string(hash.substr(0, 12));
}

Document documentOf(const CulpritSearch& search, const CommitRange& range, const BisectNotes& notes) {
    Document document{.title = "Bisection of " + counted(range.graph.bad(), "commit")};
    std::vector<Block>& blocks = document.blocks;
    blocks.emplace_back(Paragraph{answerOf(search, range, notes)});
    if (search.group()) {
        const auto [before, after] = ratesOf(search, range);
        const auto line = [](const std::string& where, const Rate& rate) {
            return Text{{where + ": " + (rate.of == 0 ? "no trials" : rateText(rate))}};
        };
        const bool isAtEnds = search.suspects().empty();
        blocks.emplace_back(Bullets{{line(isAtEnds ? "Hits at the good commit" : "Hits without it", before),
                                     line(isAtEnds ? "Hits at the bad commit" : "Hits with it", after)}});
    }
    if (const std::vector<size_t> candidates = candidatesOf(search, range); !candidates.empty()) {
        constexpr size_t kMostRows = 50;
        blocks.emplace_back(
            tableOf(std::span(candidates).first(std::min(candidates.size(), kMostRows)), search, range));
        sayLeftOut(blocks, candidates.size(), kMostRows, "candidate");
    }
    for (const std::string& group : notes.otherGroups)
        blocks.emplace_back(
            Paragraph{{{"Another group has become more common too. To follow it: "}, code("--group " + group)}});
    if (const size_t skipped = search.evidence().skipped.size(); skipped > 0) {
        Text note{{"Skipped: " + counted(skipped, "commit") + " that could not be built or tested."}};
        if (std::error_code error; std::filesystem::exists(notes.skippedFile, error))
            note.insert(note.end(), {{" See "}, code(notes.skippedFile), {"."}});
        blocks.emplace_back(Paragraph{std::move(note), true});
    }
    return document;
}

void addBisection(JsonPage& json, const CulpritSearch& search, const CommitRange& range) {
    const std::vector<size_t> candidates = candidatesOf(search, range);
    const bool isFound = search.state() == State::Found;
    json.add("verdict", isFound ? "found" : search.state() == State::NoDifference ? "no_difference" : "inconclusive");
    json.add("commit", isFound ? Json(range.commits[search.suspects().front()].hash) : Json());
    json.add("probability", candidates.empty() ? 0.0 : search.probabilityOf(candidates.front()));
    json.addList("candidates", candidates.size(), [&](size_t i) {
        const size_t commit = candidates[i];
        return Json{{"commit", range.commits[commit].hash},
                    {"subject", range.commits[commit].subject},
                    {"probability", search.probabilityOf(commit)},
                    {"skipped", search.evidence().skipped.contains(commit)}};
    });
    json.add("good", range.commits.front().hash);
    json.add("bad", range.commits.back().hash);
    const auto [before, after] = ratesOf(search, range);
    json.add("rate_before", before.of == 0 ? Json() : toJson(before));
    json.add("rate_after", after.of == 0 ? Json() : toJson(after));
    Json skipped = Json::array();
    for (const size_t commit : search.evidence().skipped)
        skipped.push_back(range.commits[commit].hash);
    json.add("skipped", skipped);
}

Progress progressOf(const CulpritSearch& search, const CommitRange& range) {
    Progress progress{.caption = "Probability of being the first bad commit"};
    // A bar ends where it has its share of the commits or of the probability, so likely commits get bars of their own.
    constexpr size_t kShares = 8;
    const size_t longest = range.graph.bad() <= 2 * kShares ? 1 : (range.graph.bad() + kShares - 1) / kShares;
    double likeliest = 0;
    for (size_t first = CommitGraph::kGood + 1, end = first; first < range.graph.size(); first = end) {
        double sum = 0;
        do {
            likeliest = std::max(likeliest, search.probabilityOf(end));
            sum += search.probabilityOf(end++);
        } while (end < range.graph.size() && end - first < longest && sum + search.probabilityOf(end) <= 1.0 / kShares);
        const auto name = [&](size_t commit) { return range.commits[commit].hash.substr(0, 8); };
        progress.bars.push_back(
            {end - first == 1
                 ? name(first) + ' ' + shortened(printable(range.commits[first].subject), 60)
                 : fmt::format("{} to {} ({})", name(first), name(end - 1), counted(end - first, "commit")),
             sum, std::nullopt});
    }
    progress.stage = search.state() == State::Reproducing ? "waiting for a hit at the bad commit"
                     : search.state() == State::Comparing || search.state() == State::NoDifference
                         ? "comparing the good and the bad commit"
                         : "the likeliest commit is at " + probabilityText(likeliest);
    return progress;
}

} // namespace flakescope
