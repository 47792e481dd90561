#include "report/GroupBlocks.h"

#include "report/IncidentBlocks.h"
#include "report/Reproduce.h"
#include "report/StatusText.h"
#include "report/SuspectText.h"
#include "report/Wording.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

constexpr size_t kMostTests = 5;
constexpr size_t kMostPlaces = 3;
constexpr size_t kMostFacets = 3;
constexpr size_t kMostValues = 4;
constexpr size_t kMostSharedFacets = 12;

class StoryWriter {
public:
    StoryWriter(std::vector<Block>& blocks, const SummaryInput& input, const GroupTally& tally, const Extent& extent)
        : m_blocks(blocks), m_snapshot(input.snapshot), m_all(m_snapshot.collection()), m_tally(tally),
          m_group(m_all[tally.group]), m_found(suspectsOf(m_snapshot, input.suspects, tally)), m_extent(extent),
          m_source(input.source), m_standing(input.standingOf(tally.group)) {}

    void write(FrameJudge& judge, const SamePlaces& samePlaces) {
        const IncidentRef example = bestExample(m_all, m_tally);
        const Incident& incident = m_all[example];
        const bool hasRate = m_snapshot.runs().size() > 1;
        if (hasRate)
            m_blocks.emplace_back(Paragraph{{strong(groupRateText(m_group, m_tally.rate))}});
        if (hasRate && m_tally.runs.size() > 1)
            m_blocks.emplace_back(
                ItemFigure{Figure::Occurrences, static_cast<size_t>(&m_tally - m_snapshot.groups().data())});
        addStatus();
        if (hasRate)
            addSuspects();
        addTests();
        addPlaces();
        addSamePlace(samePlaces.othersAt(m_tally.group));
        if (hasRate && m_tally.runs.size() > 1)
            addFacets();
        if (!addSightings())
            addTimes();
        if (m_standing && m_standing->commits && m_standing->commits->lastGood)
            m_facts.items.push_back(commitsText(*m_standing->commits));
        addErrorSource(incident);
        if (!m_facts.items.empty())
            m_blocks.emplace_back(std::move(m_facts));
        addExcerpt(m_blocks, incident, m_all[example.run], m_extent);
        if (m_source)
            addSource(m_blocks, incident, *m_source, judge, m_extent);
        addStacks(m_blocks, incident, judge, m_extent);
        addCommands(incident);
        addOccurrences();
    }

private:
    Span clipped(std::string_view text) const { return code(shortened(text, m_extent.lineBytes)); }

    void addStatus() {
        if (!m_standing || !m_standing->status)
            return;
        Text text = statusReason(*m_standing);
        text.insert(text.begin(), {strong("Status: " + std::string(nameOf(*m_standing->status))), {" ("}});
        text.push_back({")"});
        m_facts.items.push_back(std::move(text));
    }

    /// With the runs of the history. Returns whether there was anything to say.
    bool addSightings() {
        const size_t known = m_facts.items.size();
        const auto add = [&](const char* label, const Sighting& sighting) {
            if (Text text = sightingText(sighting); !text.empty()) {
                text.insert(text.begin(), {strong(label), {": "}});
                m_facts.items.push_back(std::move(text));
            }
        };
        if (!m_standing || !m_standing->status)
            return false;
        add("First seen", m_standing->first);
        if (m_standing->comeback) {
            add("Gone after", m_standing->comeback->lastBefore);
            add("Back", m_standing->comeback->back);
        }
        if (m_standing->earlierRuns.size() + m_standing->judgedRuns.size() > 1)
            add("Last seen", m_standing->last);
        return m_facts.items.size() > known;
    }

    void addSuspects() {
        if (!m_found)
            return;
        if (m_found->suspects.empty() && m_tally.runs.size() > 1)
            m_facts.items.push_back({{nothingStandsOut(*m_found, m_tally)}});
        for (const Suspect& suspect : m_found->suspects) {
            Text sentence = sentenceOf(suspect, m_group.kind).text();
            const bool isFirst = &suspect == m_found->suspects.data();
            sentence.insert(sentence.begin(), {strong("Suspect"), {isFirst ? " (a lead, not a proof): " : ": "}});
            m_facts.items.push_back(std::move(sentence));
        }
        for (const std::string& caveat : remarksOn(*m_found, m_tally))
            m_facts.items.push_back({clipped(caveat)});
    }

    void addTests() {
        const auto& tests = m_tally.tests;
        if (m_group.kind == IncidentKind::Error || tests.empty() || (tests.size() == 1 && !tests[0].first))
            return;
        Text text{strong(tests.size() == 1 ? "Test" : "Tests")};
        const size_t shown = std::min({tests.size(), kMostTests, std::max<size_t>(m_extent.other, 1)});
        for (const auto& [test, count] : std::span(tests).first(shown)) {
            text.insert(text.end(), {{text.size() == 1 ? ": " : ", "},
                                     test ? clipped(test.text()) : Span{"outside any named test"},
                                     {tests.size() > 1 && count > 1 ? " (" + counted(count, "time") + ')' : ""}});
        }
        if (shown < tests.size())
            text.push_back({" and " + withCommas(tests.size() - shown) + " more"});
        m_facts.items.push_back(std::move(text));
    }

    /// Where the group's expectations failed, if a log says.
    void addPlaces() {
        std::set<std::string> places;
        Text text;
        for (const IncidentRef ref : m_tally.occurrences) {
            const std::optional<SourcePlace>& place = m_all[ref].place;
            if (place && places.insert(placeText(*place)).second && places.size() <= kMostPlaces)
                text.insert(text.end(), {{text.empty() ? "Failed at " : ", "}, clipped(placeText(*place))});
        }
        if (places.size() > kMostPlaces)
            text.push_back({" and " + counted(places.size() - kMostPlaces, "more place")});
        if (!text.empty())
            m_facts.items.push_back(std::move(text));
    }

    void addSamePlace(const std::vector<GroupId>& others) {
        if (others.empty())
            return;
        Text text{strong("Dies at the same place")};
        for (const GroupId other : others)
            text.insert(text.end(), {{text.size() > 1     ? ", "
                                      : others.size() > 1 ? " as groups "
                                                          : " as group "},
                                     code(m_all[other].id)});
        text.push_back({": this may be one bug through several callers."});
        m_facts.items.push_back(std::move(text));
    }

    /// How its runs divide among the values of the facets that have few.
    void addFacets() {
        size_t shown = 0;
        for (const FacetInfo& facet : m_all.facets) {
            if (!facet.isUseful() || facet.values.size() > kMostValues || shown == kMostFacets)
                continue;
            Text text{strong("By " + facet.name)};
            size_t covered = 0;
            for (const auto& entry : facet.values) {
                const auto runs = static_cast<size_t>(std::ranges::count_if(
                    m_tally.runs, [&](RunId id) { return m_all[id].facet(facet.name) == entry.first; }));
                covered += runs;
                text.insert(text.end(),
                            {{(text.size() == 1 ? ": " : ", ") + (runs == 0 ? "none" : withCommas(runs)) + " with "},
                             clipped(entry.first)});
            }
            if (covered > 0) {
                m_facts.items.push_back(std::move(text));
                ++shown;
            }
        }
    }

    void addTimes() {
        const std::optional<Timestamp>& first = m_all[m_tally.occurrences.front().run].started;
        const std::optional<Timestamp>& last = m_all[m_tally.occurrences.back().run].started;
        if (first && last && m_tally.runs.size() == 1)
            m_facts.items.push_back({strong("Run started"), {": " + readableText(*first)}});
        else if (first && last && m_all.hasTimes)
            m_facts.items.push_back(
                {strong("Seen"), {fmt::format(": from {} to {}", readableText(*first), readableText(*last))}});
    }

    void addErrorSource(const Incident& incident) {
        if (m_group.kind != IncidentKind::Error)
            return;
        m_facts.items.push_back({{std::string(errorSourceText(incident.errorKind))}});
        if (incident.errorKind == ErrorKind::Unknown)
            m_facts.items.push_back(howToAddARule(LackOfRule::Error));
    }

    void addCommand(const std::string& caption, const std::string& command) {
        // A command that was cut could do something else.
        if (command.size() <= m_extent.lineBytes)
            m_blocks.emplace_back(Listing{.caption = caption, .lines = {command}, .language = "sh"});
        else
            m_blocks.emplace_back(Paragraph{{{caption + ": too long to show here; it is in the JSON report."}}});
    }

    void addCommands(const Incident& incident) {
        const std::vector<Reproduction> commands = reproductionsOf(m_all, m_tally, m_found);
        for (const Reproduction& one : commands)
            addCommand("To reproduce, " + one.purpose, one.command);
        if (commands.empty() && !incident.command.empty())
            addCommand("The log shows this command, which may not be the one to repeat", incident.command);
        if (const std::string line = m_standing ? bisectLine(m_all, m_tally, *m_standing) : ""; !line.empty())
            addCommand("To find the commit that brought it", line);
    }

    void addOccurrences() {
        const size_t shown = std::min(m_tally.occurrences.size(), m_extent.occurrences);
        Text text;
        for (const IncidentRef ref : std::span(m_tally.occurrences).first(shown))
            text.insert(text.end(),
                        {{text.empty() ? "Found at " : ", "}, clipped(m_all[ref.run].placeOf(m_all[ref].location()))});
        if (shown > 0 && shown < m_tally.occurrences.size())
            text.push_back({" and " + counted(m_tally.occurrences.size() - shown, "more place")});
        text.insert(text.end(), {{std::string(shown > 0 ? ". " : "") + (m_group.edited ? "Edited group " : "Group ")},
                                 code(m_group.id),
                                 {"."}});
        m_blocks.emplace_back(Paragraph{.text = std::move(text), .isNote = true});
    }

    std::vector<Block>& m_blocks;
    const Snapshot& m_snapshot;
    const Collection& m_all;
    const GroupTally& m_tally;
    const Group& m_group;
    const GroupSuspects* m_found;
    const Extent& m_extent;
    const SourceFolder* m_source;
    const Standing* m_standing;
    Bullets m_facts;
};

} // namespace

void addStory(std::vector<Block>& blocks, const SummaryInput& input, const GroupTally& tally, FrameJudge& judge,
              const SamePlaces& samePlaces, const Extent& extent) {
    StoryWriter(blocks, input, tally, extent).write(judge, samePlaces);
}

void addSharedFacets(std::vector<Block>& blocks, const Collection& collection, const GroupTally& tally,
                     const Extent& extent) {
    Table table{{{"Facet"}, {"Value"}}, {}, tally.runs.size() > 1 ? "Environment of all these runs" : "Environment"};
    for (const auto& facet : collection[tally.occurrences.front().run].facets) {
        const auto agrees = [&](RunId id) { return collection[id].facet(facet.first) == facet.second; };
        if (table.rows.size() < std::min(kMostSharedFacets, extent.other) && roleOf(facet.first) != FacetRole::Number &&
            std::ranges::all_of(tally.runs, agrees))
            table.rows.push_back({{code(facet.first)}, {code(shortened(facet.second, extent.lineBytes))}});
    }
    if (!table.rows.empty())
        blocks.emplace_back(std::move(table));
}

} // namespace flakescope
