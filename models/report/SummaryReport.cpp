#include "report/SummaryReport.h"

#include "formats/IncidentTraits.h"
#include "report/GroupBlocks.h"
#include "report/StatusText.h"
#include "report/SuspectText.h"
#include "report/TrendText.h"
#include "report/Wording.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

constexpr size_t kGroupsWithAPage = 12;
constexpr size_t kMostLeads = 3;

Text number(uint64_t value) {
    return {{withCommas(value)}};
}

class SummaryWriter {
public:
    SummaryWriter(const SummaryInput& input, const Extent& extent)
        : m_input(input), m_snapshot(input.snapshot), m_all(input.snapshot.collection()), m_extent(extent),
          m_judge(m_all.rules.frames) {}

    Document whole() {
        const Text title{{isOneRun() && m_all.runs.size() == 1 ? "Test run " : "Test runs in "},
                         clipped(m_all.title())};
        m_document.title = plainText(title);
        add(Heading{1, title});
        addHeadline();
        addFilterNote();
        addTotals();
        if (m_extent.isPaged && m_snapshot.runs().size() > 1)
            addRestOfFrontPage();
        if (m_input.trends) {
            addHeading({2, {{"Trends"}}});
            addTrends(m_document.blocks, *m_input.trends, m_all, m_extent);
        }
        addGroups();
        addTests();
        addEnvironment();
        addNotUnderstood();
        addProblems();
        return std::move(m_document);
    }

    Document one(const GroupTally& tally) {
        m_document.title = m_all[tally.group].title;
        add(Heading{2, {clipped(m_document.title)}, m_all.grouping.markOf(tally.group)});
        addStory(m_document.blocks, m_input, tally, m_judge, m_samePlaces, m_extent);
        addSharedFacets(m_document.blocks, m_all, tally, m_extent);
        addFilterNote();
        return std::move(m_document);
    }

private:
    template <typename Kind>
    void add(Kind block) {
        m_document.blocks.emplace_back(std::move(block));
    }

    Span clipped(std::string_view text) const { return code(shortened(text, m_extent.lineBytes)); }

    bool isOneRun() const { return m_snapshot.runs().size() == 1; }

    void addHeadline() {
        Text text = headline(m_snapshot);
        if (isOneRun() && m_snapshot.groups().size() == 1) // its title comes next
            text = {strong(text[0].text + '.')};
        if (!m_extent.isPaged || isOneRun() || text.size() < 3 || text.back().text.empty())
            return add(Paragraph{std::move(text)});
        add(Paragraph{{text.begin(), text.end() - 1}});
        m_listHeading = trim(text.back().text);
        m_listHeading.pop_back();
    }

    /// The strongest suspects of the first groups that have any.
    void addLeads() {
        Bullets leads;
        for (size_t i = 0; m_input.suspects && i < m_snapshot.groups().size() && leads.items.size() < kMostLeads; ++i) {
            const Group& group = m_all[m_snapshot.groups()[i].group];
            if (const std::vector<Suspect>& found = m_input.suspects->at(i).suspects; !found.empty()) {
                Text& lead = leads.items.emplace_back(sentenceOf(found[0], group.kind).text());
                lead.insert(lead.begin(), strong(leadLabel(i)));
            }
        }
        if (!m_input.suspects)
            return;
        add(Heading{2, {{"What stands out"}}});
        if (!leads.items.empty())
            add(std::move(leads));
        else if (std::ranges::all_of(*m_input.suspects, &GroupSuspects::hasTooFewRuns))
            add(Paragraph{{{"Nothing yet: each problem has struck too few runs to tell what sets them apart."}}});
        else if (const std::vector<std::string> caveats = caveatsOf(*m_input.suspects); !caveats.empty())
            add(Paragraph{{{"Nothing in what could be searched. " + shortened(caveats[0], m_extent.lineBytes)}}});
        else
            add(Paragraph{{{"Nothing: no earlier test, log line, facet or time goes with any of the problems."}}});
    }

    void addRestOfFrontPage() {
        if (!m_snapshot.groups().empty()) {
            add(Heading{2, {{m_listHeading.empty() ? "Problems" : m_listHeading}}});
            add(Figure::Groups);
            addLeads();
        }
        add(Heading{2, {{"Timeline"}}});
        add(Figure::Timeline);
        m_document.frontBlocks = m_document.blocks.size();
    }

    /// A group that has a page has it to itself.
    void addHeading(Heading heading) {
        const bool wantsPage = heading.startsPage;
        heading.startsPage |= std::exchange(m_isOnOwnPage, wantsPage);
        add(std::move(heading));
    }

    void addFilterNote() {
        if (const std::string note = filterNote(m_snapshot); !note.empty())
            add(Paragraph{{{std::string(before(note, ": ")) + ": "}, clipped(m_snapshot.filter().describe(m_all))}});
    }

    void addTotals() {
        const Summary& summary = m_snapshot.summary();
        std::vector<std::string> outcomes;
        for (const Outcome outcome : kOutcomes) {
            if (summary.count(outcome) > 0)
                outcomes.push_back(outcomeCountText(summary, outcome));
        }
        Bullets totals;
        if (m_extent.isPaged && !isOneRun())
            add(Figure::Outcomes);
        else if (!isOneRun())
            totals.items.push_back({{fmt::format("{} read: {}.", counted(summary.runs, m_all.isSplit ? "run" : "log"),
                                                 join(outcomes, ", "))}});
        if (std::string status = m_input.standings ? statusTotals(m_snapshot, *m_input.standings) : ""; !status.empty())
            totals.items.push_back({{std::move(status)}});
        if (const Counts& tests = summary.tests; tests.passed + tests.failed + tests.error + tests.skipped > 0)
            totals.items.push_back(
                {{fmt::format("Finished tests: {} passed, {} failed, {} errored, {} skipped.", withCommas(tests.passed),
                              withCommas(tests.failed), withCommas(tests.error), withCommas(tests.skipped))}});
        if (const std::vector<RunId> unexplained = m_snapshot.runsWhere(isUnexplained); !unexplained.empty()) {
            const AnalysedRun& first = m_all[unexplained[0]];
            totals.items.push_back(
                {{counted(unexplained.size(), "run") + " failed without naming a test or a crash. See "},
                 clipped(first.placeOf(first.outcomeAt)),
                 {"."}});
        }
        const std::vector<RunId> apart = m_snapshot.runsWhere([](const AnalysedRun& run) { return !run.isCounted(); });
        for (size_t i = 0; i < std::min<size_t>(apart.size(), 3); ++i)
            totals.items.push_back(
                {{"Not in the rates: "},
                 clipped(m_all[apart[i]].path),
                 {", since " + shortened(std::string(reasonFor(*m_all[apart[i]].exclusion)), 200) + '.'}});
        if (apart.size() > 3)
            totals.items.push_back(
                {{fmt::format("Not in the rates either: {}.", counted(apart.size() - 3, "more log"))}});
        if (summary.runs > 0 && !totals.items.empty())
            add(std::move(totals));
    }

    void addGroups() {
        const std::vector<GroupTally>& groups = m_snapshot.groups();
        std::optional<IncidentKind> kind;
        for (size_t i = 0; i < std::min(groups.size(), m_extent.groups); ++i) {
            const Group& group = m_all[groups[i].group];
            if (!m_extent.isPaged && (groups.size() > 1 || m_input.trends) &&
                std::exchange(kind, group.kind) != group.kind)
                add(Heading{2, {{std::string(headingFor(group.kind))}}});
            // What struck once has little to tell, so it shares a page.
            const bool hasPage = i < kGroupsWithAPage && groups[i].runs.size() > 1;
            addHeading({3,
                        {{groups.size() > 1 ? fmt::format("{}. ", i + 1) : ""}, clipped(group.title)},
                        m_all.grouping.markOf(groups[i].group),
                        hasPage});
            addStory(m_document.blocks, m_input, groups[i], m_judge, m_samePlaces, m_extent);
            add(ItemFigure{Figure::Evidence, i});
        }
        sayLeftOut(m_document.blocks, groups.size(), m_extent.groups, "group");
    }

    void addTests() {
        const std::vector<TestTally>& tests = m_snapshot.tests();
        // One try at each test gives no rates, and the groups name those that went wrong.
        if (tests.empty() ||
            (isOneRun() && std::ranges::none_of(tests, [](const TestTally& test) { return test.rate.of > 1; })))
            return;
        addHeading({2, {{"Tests"}}});
        const auto bad =
            static_cast<size_t>(std::ranges::count_if(tests, [](const TestTally& test) { return test.rate.hits > 0; }));
        Table table{{{"Test"},
                     {"Bad", true},
                     {"Rate", true},
                     {"95% interval", true},
                     {"Crashed", true},
                     {"Failed", true},
                     {"Errored", true},
                     {"Health"}}};
        table.rowFigure = Figure::TestRate;
        for (const TestTally& test : std::span(tests).first(std::min(bad, m_extent.tests))) {
            table.rows.push_back({{clipped(test.name)},
                                  {{countText(test.rate)}},
                                  {{percentText(test.rate.value())}},
                                  {{intervalText(test.rate)}},
                                  number(test.crashed),
                                  number(test.failed),
                                  number(test.errored),
                                  {{std::string(wordFor(test.health()))}}});
        }
        if (bad > 0)
            add(std::move(table));
        sayLeftOut(m_document.blocks, bad, m_extent.tests, "bad test");
        std::string note = bad == tests.size()
                               ? ""
                               : fmt::format("{} never crashed or failed.",
                                             counted(tests.size() - bad, bad > 0 ? "other test" : "test"));
        if (std::ranges::any_of(tests, [](const TestTally& test) { return test.rate.estimated; }))
            note += " “About” marks an estimate: some logs do not name the tests that passed.";
        if (!note.empty())
            add(Paragraph{{{std::string(trim(note))}}});
    }

    void addEnvironment() {
        std::map<std::string_view, std::map<std::string_view, uint32_t>> facets;
        for (const RunId id : m_snapshot.runs()) {
            for (const auto& [name, value] : m_all[id].facets) {
                if (roleOf(name) != FacetRole::Number)
                    ++facets[name][value];
            }
        }
        if (facets.empty())
            return;
        addHeading({2, {{"Environment"}}});
        Table table{{{"Facet"}, {isOneRun() ? "Value" : "Values (logs)"}},
                    {},
                    facets.size() > 12 ? counted(facets.size(), "facet") : ""};
        for (const auto& [name, values] : facets) {
            Text cell;
            constexpr size_t kMostValues = 8;
            for (auto value = values.begin(); value != values.end() && values.size() <= kMostValues; ++value)
                cell.insert(cell.end(), {{cell.empty() ? "" : ", "},
                                         clipped(value->first),
                                         {isOneRun() ? "" : fmt::format(" ({})", withCommas(value->second))}});
            if (table.rows.size() < m_extent.other)
                table.rows.push_back(
                    {{code(name)}, cell.empty() ? Text{{counted(values.size(), "different value")}} : cell});
        }
        add(std::move(table));
        sayLeftOut(m_document.blocks, facets.size(), m_extent.other, "facet");
    }

    void addNotUnderstood() {
        const std::vector<RunId> unknown =
            m_snapshot.runsWhere([](const AnalysedRun& run) { return !run.lastLines.empty(); });
        if (unknown.empty())
            return;
        addHeading({2, {{"Not understood"}}});
        add(Paragraph{{{fmt::format("No test, crash, error or exit status was recognised in {}.",
                                    counted(unknown.size(), "log"))}}});
        const size_t most = std::min<size_t>(m_extent.occurrences, 3);
        for (const RunId id : std::span(unknown).first(std::min(unknown.size(), most))) {
            const AnalysedRun& run = m_all[id];
            Listing last{fmt::format("The end of {}, from line {}", shortened(run.path, 200), run.lastLines[0].line)};
            for (const QuotedLine& line : run.lastLines)
                last.lines.push_back(shortened(line.text, m_extent.lineBytes));
            add(std::move(last));
        }
        sayLeftOut(m_document.blocks, unknown.size(), most, "log");
        add(Paragraph{howToAddARule(LackOfRule::Result)});
    }

    void addProblems() {
        if (m_all.problems.empty())
            return;
        addHeading({2, {{"Not read, or not in full"}}});
        Bullets list;
        for (const Problem& problem : std::span(m_all.problems).first(std::min(m_all.problems.size(), m_extent.other)))
            list.items.push_back({clipped(problem.path), {": " + shortened(problem.message, m_extent.lineBytes)}});
        add(std::move(list));
        sayLeftOut(m_document.blocks, m_all.problems.size(), m_extent.other, "problem");
    }

    const SummaryInput& m_input;
    const Snapshot& m_snapshot;
    const Collection& m_all;
    Extent m_extent;
    FrameJudge m_judge;
    SamePlaces m_samePlaces{m_all.grouping, m_all.runs, m_judge};
    std::string m_listHeading; ///< the end of the headline, which on paper stands over the list of groups
    bool m_isOnOwnPage = false;
    Document m_document;
};

} // namespace

const Standing* SummaryInput::standingOf(GroupId group) const {
    return standings ? &(*standings)[group] : nullptr;
}

IncidentRef bestExample(const Collection& collection, const GroupTally& tally) {
    const std::vector<FingerprintFrame>& named = collection[tally.group].fingerprint.frames;
    return *std::ranges::max_element(tally.occurrences, {}, [&](IncidentRef ref) {
        const Incident& incident = collection[ref];
        const Stack* const stack = principalStack(incident);
        const bool hasPlaces =
            stack && std::ranges::any_of(stack->frames, [](const Frame& frame) { return !frame.file.empty(); });
        // Inlining hides the function that the group is named after from some of its stacks.
        const bool showsName = stack && !named.empty() && std::ranges::any_of(stack->frames, [&](const Frame& frame) {
                                   return contains(frame.function, named[0].name);
                               });
        return std::tuple(stack != nullptr, std::ranges::any_of(incident.stacks, explainsFault), showsName,
                          !incident.message.empty(), hasPlaces);
    });
}

Document summaryDocument(const SummaryInput& input, const Extent& extent) {
    return SummaryWriter(input, extent).whole();
}

Document groupDocument(const SummaryInput& input, const GroupTally& tally, const Extent& extent) {
    return SummaryWriter(input, extent).one(tally);
}

std::string markdownWithin(size_t limit, const std::function<Document(const Extent&)>& make) {
    const std::array<Extent, 8> extents{{{},
                                         {200, 3, 20, 200, 50, 500},
                                         {60, 3, 16, 100, 30, 300},
                                         {30, 3, 12, 50, 15, 200},
                                         {15, 3, 8, 25, 8, 160},
                                         {6, 2, 6, 10, 5, 120},
                                         {2, 1, 4, 5, 2, 100},
                                         {0, 0, 0, 0, 0, 80}}};
    Document document;
    for (const Extent& extent : extents) {
        document = make(extent);
        std::string text = toMarkdown(document);
        if (limit == 0 || text.size() < limit) // bytes, which are never fewer than characters
            return text;
    }
    // Whole blocks go, since a cut within one could leave a fence open and make markup of a log.
    const std::string note = "Left out: the rest, for length.\n";
    std::string text;
    for (const Block& block : document.blocks) {
        const std::string part = toMarkdown({{}, {block}});
        if (text.size() + part.size() + 1 + note.size() >= limit)
            break;
        text += part.empty() ? part : part + '\n';
    }
    return note.size() < limit ? text + note : std::string();
}

} // namespace flakescope
