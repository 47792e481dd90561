#include "report/Csv.h"

#include "stats/Durations.h"
#include "status/Standing.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace flakescope {
namespace {

constexpr size_t kMostFacetColumns = 200;

bool startsFormula(std::string_view text) {
    constexpr std::array<std::string_view, 8> kSigns{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    return std::ranges::any_of(kSigns, [&](std::string_view sign) { return text.starts_with(sign); });
}

/// An apostrophe goes wherever a formula could start. That is also after a semicolon, a tab or a line feed: a
/// spreadsheet that expects another separator than the comma overlooks the quotes, and starts a cell there.
std::string withoutFormulas(const std::string& text) {
    std::string result;
    bool couldStartCell = true;
    for (size_t i = 0; i < text.size(); ++i) {
        if (couldStartCell && startsFormula(std::string_view(text).substr(i)))
            result += '\'';
        const char c = text[i];
        couldStartCell = c == ';' || c == '\t' || c == '\n' || (couldStartCell && (c == ' ' || c == '"'));
        result += c;
    }
    return result;
}

class CsvWriter {
public:
    /// Each is one cell.
    CsvWriter& texts(std::initializer_list<std::string_view> cells) {
        for (const std::string_view cell : cells) {
            const std::string text = withoutFormulas(printable(cell));
            const bool isQuoted = text.find_first_of(",\"\n\t;") != std::string::npos;
            m_out.append(isQuoted ? '"' + replaceAll(text, "\"", "\"\"") + '"' : text) += ',';
        }
        return *this;
    }

    CsvWriter& numbers(std::initializer_list<size_t> cells) {
        for (const size_t cell : cells)
            m_out.append(std::to_string(cell)) += ',';
        return *this;
    }

    CsvWriter& flag(bool isSet) { return texts({isSet ? "true" : "false"}); }

    CsvWriter& rateTitles() { return texts({"hits", "of", "rate", "low", "high", "estimated"}); }

    CsvWriter& rate(const Rate& value) {
        numbers({value.hits, value.of});
        m_out += value.of == 0 ? ",,," : fmt::format("{:.6f},{:.6f},{:.6f},", value.value(), value.low(), value.high());
        return flag(value.estimated);
    }

    void endRow() { m_out.replace(m_out.size() - 1, 1, "\r\n"); }
    std::string take() { return std::move(m_out); }

private:
    std::string m_out;
};

std::string startCell(const AnalysedRun& run) {
    if (!run.started)
        return {};
    return isoText(run.started->clock) + (run.started->utcOffset ? offsetText(*run.started->utcOffset) : "");
}

std::string_view messageCell(const Incident& incident) {
    return incident.cause.empty() ? firstLine(incident.message) : incident.cause;
}

/// The commonest, since one log can have thousands.
std::set<std::string_view> facetColumns(const Snapshot& snapshot) {
    std::map<std::string_view, size_t> counts;
    for (const RunId id : snapshot.runs()) {
        for (const auto& facet : snapshot.collection()[id].facets)
            ++counts[facet.first];
    }
    std::vector<std::pair<std::string_view, size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.second > b.second; });
    std::set<std::string_view> names;
    for (size_t i = 0; i < std::min(ranked.size(), kMostFacetColumns); ++i)
        names.insert(ranked[i].first);
    return names;
}

std::string groupsCell(const Collection& all, RunId run) {
    std::set<GroupId> seen;
    std::vector<std::string> ids;
    for (const GroupId group : all.grouping.ofIncident[run.value()]) {
        if (seen.insert(group).second)
            ids.push_back(all[group].id);
    }
    return join(ids, " ");
}

void writeRunRows(CsvWriter& csv, const Snapshot& snapshot) {
    const Collection& all = snapshot.collection();
    const std::set<std::string_view> columns = facetColumns(snapshot);
    csv.texts({"path", "outcome", "counted", "started", "seconds", "passed", "failed", "error", "skipped", "retried",
               "groups", "test", "message", "place", "other_facets"});
    for (const std::string_view name : columns)
        csv.texts({"facet:" + std::string(name)});
    csv.endRow();
    for (const RunId id : snapshot.runs()) {
        const AnalysedRun& run = all[id];
        const std::optional<Duration> took = durationOf(run);
        csv.texts({run.path, nameOf(run.outcome)})
            .flag(run.isCounted())
            .texts({startCell(run), took ? fmt::format("{:.3f}", static_cast<double>(took->count()) / 1000) : ""})
            .numbers({run.counts.passed, run.counts.failed, run.counts.error, run.counts.skipped, run.retried.size()})
            .texts({groupsCell(all, id)});
        if (const std::optional<uint32_t> index = run.mainIncident()) {
            const Incident& incident = run.incidents[*index];
            csv.texts({incident.test.text(), messageCell(incident), run.placeOf(incident.location())});
        } else {
            csv.texts({"", "", isTrouble(run.outcome) ? run.placeOf(run.outcomeAt) : ""});
        }
        std::vector<std::string> others;
        for (const auto& [name, value] : run.facets) {
            if (!columns.contains(name))
                others.push_back(fmt::format("{}={}", name, value));
        }
        csv.texts({join(others, "\n")});
        for (const std::string_view name : columns)
            csv.texts({run.facet(name)});
        csv.endRow();
    }
}

void writeTestRows(CsvWriter& csv, const Snapshot& snapshot) {
    std::map<uint32_t, std::vector<std::string>> groupsByTest;
    for (const GroupTally& tally : snapshot.groups()) {
        for (const auto& [test, count] : tally.tests) {
            if (test)
                groupsByTest[test.index()].push_back(snapshot.collection()[tally.group].id);
        }
    }
    csv.texts({"name", "health"}).rateTitles().texts({"crashed", "failed", "error", "skipped", "runs", "groups"});
    csv.endRow();
    for (const TestTally& test : snapshot.tests()) {
        csv.texts({test.name, wordFor(test.health())})
            .rate(test.rate)
            .numbers({test.crashed, test.failed, test.errored, test.skipped, test.runsReached})
            .texts({join(groupsByTest[test.test.index()], " ")})
            .endRow();
    }
}

void writeGroupRows(CsvWriter& csv, const SummaryInput& input) {
    const Collection& all = input.snapshot.collection();
    csv.texts({"id", "kind", "title", "status", "known"})
        .rateTitles()
        .texts({"occurrences", "tests", "test", "first_run", "first_seen", "last_run", "last_seen", "message", "place",
                "signature"})
        .endRow();
    for (const GroupTally& tally : input.snapshot.groups()) {
        const Group& group = all[tally.group];
        const AnalysedRun& first = all[tally.occurrences.front().run];
        const AnalysedRun& last = all[tally.occurrences.back().run];
        const IncidentRef example = bestExample(all, tally);
        const auto isNamed = [](const auto& entry) { return static_cast<bool>(entry.first); };
        const auto commonest = std::ranges::find_if(tally.tests, isNamed);
        const Standing* const standing = input.standingOf(tally.group);
        csv.texts({group.id, nameOf(group.kind), group.title,
                   standing && standing->status ? nameOf(*standing->status) : "",
                   standing ? standing->known : std::string_view()})
            .rate(tally.rate)
            .numbers({tally.occurrences.size(), static_cast<size_t>(std::ranges::count_if(tally.tests, isNamed))})
            .texts({commonest == tally.tests.end() ? "" : commonest->first.text(), first.path, startCell(first),
                    last.path, startCell(last), messageCell(all[example]),
                    all[example.run].placeOf(all[example].location()), group.fingerprint.describe()})
            .endRow();
    }
}

} // namespace

std::string_view nameOf(CsvTable table) {
    constexpr std::array<std::string_view, kCsvTables.size()> kNames{"runs", "tests", "groups"};
    return kNames.at(static_cast<size_t>(table));
}

std::string summaryCsv(const SummaryInput& input, CsvTable table) {
    CsvWriter csv;
    switch (table) {
    case CsvTable::Runs:
        writeRunRows(csv, input.snapshot);
        break;
    case CsvTable::Tests:
        writeTestRows(csv, input.snapshot);
        break;
    case CsvTable::Groups:
        writeGroupRows(csv, input);
        break;
    }
    return csv.take();
}

} // namespace flakescope
