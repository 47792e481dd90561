#include "snapshot/NameFacets.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>
#include <unordered_set>

namespace flakescope {
namespace {

// 2026-01-23+153614    20260123T153614Z    2026_01_23-15.36.14    2026-01-23_1536    2026-01-23
const Pattern kTime(
    R"((?:^|\D)((20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?:[-_+T .]?([0-2]\d)[-_:.h]?([0-5]\d)(?:[-_:.m]?([0-5]\d))?Z?)?)(?:\D|$))");

bool isSeparator(char c) {
    return c == '_' || c == '-' || c == '.' || c == ' ' || c == '+' || c == '#';
}

std::string_view trimSeparators(std::string_view text) {
    while (!text.empty() && isSeparator(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSeparator(text.back()))
        text.remove_suffix(1);
    return text;
}

/// A path is cut at its tokens that hold digits. Between them stand words, perhaps none.
struct Field {
    enum Kind : char { Words = 'w', Folder = 'f', Numbered = 'n' };
    Kind kind;
    std::string text;
};

std::optional<Time> takeTime(std::string& path) {
    const Match match = contains(path, "20") ? kTime.match(path) : Match();
    const auto part = [&](size_t group) { return static_cast<int>(toCount(match[group])); };
    const std::optional<Time> time =
        match ? makeTime(part(2), part(3), part(4), part(5), part(6), part(7)) : std::nullopt;
    if (time)
        path.erase(static_cast<size_t>(match[1].data() - path.data()), match[1].size());
    return time;
}

void addFields(std::string_view segment, bool isFolder, std::vector<Field>& fields) {
    size_t wordsStart = 0;
    for (size_t start = 0; start < segment.size();) {
        size_t end = start;
        // A dot between digits is part of a version.
        while (end < segment.size() &&
               (!isSeparator(segment[end]) || (segment[end] == '.' && end > start && isDigit(segment[end - 1]) &&
                                               end + 1 < segment.size() && isDigit(segment[end + 1]))))
            ++end;
        if (const std::string_view token = segment.substr(start, end - start); std::ranges::any_of(token, isDigit)) {
            fields.push_back(
                {Field::Words, std::string(trimSeparators(segment.substr(wordsStart, start - wordsStart)))});
            fields.push_back({Field::Numbered, std::string(token)});
            wordsStart = end;
        }
        start = end + 1;
    }
    fields.push_back({isFolder && wordsStart == 0 ? Field::Folder : Field::Words,
                      std::string(trimSeparators(segment.substr(wordsStart)))});
}

/// Takes off the words that all values start or end with: "norm_log" and "ptds_log" differ in "norm" and "ptds".
void stripCommonWords(std::vector<std::string_view>& values) {
    for (const bool atStart : {true, false}) {
        while (true) {
            const auto edge = [&](std::string_view text) {
                return atStart ? text.substr(0, text.find_first_of("_-. +"))
                               : text.substr(text.find_last_of("_-. +") + 1);
            };
            const std::string_view word = edge(values[0]);
            if (word.empty() ||
                std::ranges::any_of(values, [&](std::string_view value) { return edge(value) != word; }))
                break;
            for (std::string_view& value : values)
                value =
                    trimSeparators(atStart ? value.substr(word.size()) : value.substr(0, value.size() - word.size()));
        }
    }
}

struct Named {
    AnalysedRun* run;
    std::vector<Field> fields;
};

void nameColumns(const std::vector<Named>& alike) {
    struct Column {
        size_t index;
        std::vector<std::string_view> values;
        size_t distinct;
    };
    std::vector<Column> columns;
    for (size_t index = 0; index < alike[0].fields.size(); ++index) {
        Column column{index};
        for (const Named& named : alike)
            column.values.emplace_back(named.fields[index].text);
        column.distinct = std::unordered_set(column.values.begin(), column.values.end()).size();
        if (column.distinct > 1)
            columns.push_back(std::move(column));
    }
    const auto kindOf = [&](const Column& column) { return alike[0].fields[column.index].kind; };
    const auto counter = std::ranges::max_element(
        columns, {}, [&](const Column& column) { return kindOf(column) == Field::Numbered ? column.distinct : 0; });
    int variants = 0;
    for (Column& column : columns) {
        const bool isCounter = &column == &*counter && kindOf(column) == Field::Numbered;
        if (!isCounter && column.distinct * 2 > alike.size() && alike.size() > 2)
            continue; // each file has a name of its own, which groups nothing
        if (kindOf(column) == Field::Words)
            stripCommonWords(column.values);
        const std::string name = isCounter         ? "number"
                                 : ++variants == 1 ? "variant"
                                                   : "variant" + std::to_string(variants);
        for (size_t i = 0; i < alike.size(); ++i) {
            std::string_view value = column.values[i];
            if (std::string_view rest = value.substr(std::min(value.find_first_of("0123456789"), value.size()));
                isCounter && toNumber(rest))
                value = rest;
            alike[i].run->facets.emplace(name, value.empty() ? "default" : value);
        }
    }
}

} // namespace

void addNameFacets(std::span<AnalysedRun> runs) {
    std::map<std::string, std::vector<Named>> byShape;
    for (AnalysedRun& run : runs) {
        std::string path(withoutExtensions(run.path));
        const std::optional<Time> time = takeTime(path);
        run.facets = run.loggedFacets;
        run.started = run.loggedStart || !time ? run.loggedStart : Timestamp{*time};
        Named named{&run};
        named.fields.reserve(4);
        std::string shape = time ? "t" : "";
        const std::vector<std::string_view> segments = split(path, '/');
        for (const std::string_view& segment : segments)
            addFields(segment, &segment != &segments.back(), named.fields);
        for (const Field& field : named.fields)
            shape += static_cast<char>(field.kind);
        byShape[shape].push_back(std::move(named));
    }
    for (const auto& [shape, alike] : byShape)
        nameColumns(alike);
}

} // namespace flakescope
