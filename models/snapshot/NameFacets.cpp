#include "snapshot/NameFacets.h"

#include "history/History.h"
#include "run/Parallel.h"
#include "snapshot/NameTime.h"
#include "text/Strings.h"

#include <algorithm>
#include <unordered_set>

namespace flakescope {
namespace {

constexpr std::string_view kSeparators = "_-. +#";

/// One value for each of the runs that are being compared.
using Column = std::vector<std::string_view>;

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

std::string_view textBefore(std::string_view text, std::string_view word) {
    return trimSeparators(text.substr(0, static_cast<size_t>(word.data() - text.data())));
}

std::string_view textAfter(std::string_view text, std::string_view word) {
    return trimSeparators(text.substr(static_cast<size_t>(word.data() - text.data()) + word.size()));
}

/// The words that hold a digit. A dot between digits is part of a version.
std::vector<std::string_view> numberedWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (size_t start = 0; start < text.size();) {
        size_t end = start;
        while (end < text.size() &&
               (!isSeparator(text[end]) || (text[end] == '.' && end > start && isDigit(text[end - 1]) &&
                                            end + 1 < text.size() && isDigit(text[end + 1]))))
            ++end;
        if (const std::string_view word = text.substr(start, end - start); std::ranges::any_of(word, isDigit))
            words.push_back(word);
        start = end + 1;
    }
    return words;
}

/// "trial17" gives "17". Empty for a word that is no plain number with letters in front.
std::string_view numberIn(std::string_view word) {
    const std::string_view rest = word.substr(std::min(word.find_first_of("0123456789"), word.size()));
    return std::ranges::all_of(rest, isDigit) ? rest : std::string_view();
}

/// Whether a word of a name says that it counts runs: "trial17", "build-4711".
bool looksLikeCounter(std::string_view name, std::string_view word) {
    constexpr auto kWords = std::to_array<std::string_view>(
        {"build", "iter", "iteration", "job", "nightly", "pipeline", "round", "run", "trial"});
    const std::string_view number = numberIn(word);
    if (number.empty())
        return false;
    const std::string_view front = textBefore(name, number);
    return std::ranges::count(kWords, lowercase(front.substr(front.find_last_of(kSeparators) + 1))) > 0;
}

size_t countDistinct(const Column& values) {
    return std::unordered_set(values.begin(), values.end()).size();
}

struct RunPath {
    AnalysedRun* run;
    std::string_view whole;
    std::string timeless;
    std::vector<std::string_view> steps;                 ///< its folders and its file's name
    std::vector<std::vector<std::string_view>> numbered; ///< by step
    bool hasTime = false;
};

/// Where a path may have its counter: in which step, and which numbered word there. -1 is the last.
struct Slot {
    size_t step;
    int index;

    std::string_view in(const RunPath& path) const {
        const std::vector<std::string_view>& words = path.numbered[step];
        const ptrdiff_t at = index < 0 ? std::ssize(words) + index : index;
        return at >= 0 && at < std::ssize(words) ? words[static_cast<size_t>(at)] : std::string_view();
    }
};

struct Counter {
    Slot slot;
    bool isByWord; ///< see looksLikeCounter()
    size_t distinct = 0;
    size_t paths = 0; ///< that have it

    std::string_view in(const RunPath& path) const {
        const std::string_view word = slot.in(path);
        return isByWord && !looksLikeCounter(path.steps[slot.step], word) ? std::string_view() : word;
    }
};

/// In "2031-03-02/py310/log" among other days, the date tells the runs apart, and 310 is part of a job's name.
bool onlyTimesDiffer(std::span<const RunPath* const> paths) {
    Column whole;
    Column timeless;
    for (const RunPath* path : paths) {
        whole.push_back(path->whole);
        timeless.emplace_back(path->timeless);
    }
    return countDistinct(timeless) * 3 <= countDistinct(whole) * 2;
}

/// Of the numbers that look like counters, the one with the most values. Failing that, of all numbers.
std::optional<Counter> findCounter(std::span<const RunPath* const> paths) {
    constexpr std::array kIndexes{0, 1, 2, -1, -2};
    std::optional<Counter> best;
    for (const bool isByWord : {true, false}) {
        if (best || (!isByWord && onlyTimesDiffer(paths)))
            break;
        for (size_t step = 0; step < paths[0]->steps.size(); ++step) {
            const bool hasOneAtMost =
                std::ranges::all_of(paths, [&](const RunPath* path) { return path->numbered[step].size() <= 1; });
            for (const int index : std::span(kIndexes).first(hasOneAtMost ? 1 : kIndexes.size())) {
                Counter counter{{step, index}, isByWord};
                Column words;
                std::ranges::transform(paths, std::back_inserter(words), [&](auto* path) { return counter.in(*path); });
                std::erase(words, std::string_view());
                counter.distinct = countDistinct(words);
                counter.paths = words.size();
                if (counter.distinct > 1 &&
                    (!best || std::pair(counter.distinct, counter.paths) > std::pair(best->distinct, best->paths)))
                    best = counter;
            }
        }
    }
    return best;
}

/// Takes off the words that all values start or end with: "norm_log" and "ptds_log" differ in "norm" and "ptds". A
/// word stays with its number, as in "gcc-12" and "x86_64".
void stripCommonWords(Column& values) {
    for (const bool atStart : {true, false}) {
        while (true) {
            const auto edge = [&](std::string_view text) {
                return atStart ? text.substr(0, text.find_first_of(kSeparators))
                               : text.substr(text.find_last_of(kSeparators) + 1);
            };
            const std::string_view word = edge(values[0]);
            const auto mustStay = [&](std::string_view value) {
                if (edge(value) != word)
                    return true;
                const std::string_view next = atStart ? textAfter(value, edge(value)) : word;
                return !next.empty() && isDigit(next[0]);
            };
            if (word.empty() || std::ranges::any_of(values, mustStay))
                break;
            for (std::string_view& value : values)
                value = atStart ? textAfter(value, edge(value)) : textBefore(value, edge(value));
        }
    }
}

/// Cuts the values at their numbered words: "gpu0_norm" gives "", "gpu0" and "norm". Values with another count of
/// those than most have are left empty.
std::vector<Column> cutAtNumbers(const Column& values) {
    std::vector<std::vector<std::string_view>> words;
    std::map<size_t, size_t> counts;
    for (const std::string_view value : values)
        ++counts[words.emplace_back(numberedWords(value)).size()];
    const size_t usual = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    std::vector<Column> pieces(2 * usual + 1, Column(values.size()));
    for (size_t row = 0; row < values.size(); ++row) {
        if (words[row].size() != usual)
            continue;
        std::string_view rest = values[row];
        for (size_t i = 0; i < usual; ++i) {
            pieces[2 * i][row] = textBefore(rest, words[row][i]);
            pieces[2 * i + 1][row] = words[row][i];
            rest = textAfter(rest, words[row][i]);
        }
        pieces.back()[row] = rest;
    }
    return pieces;
}

/// Gives the variants to runs whose paths are alike.
class VariantNamer {
public:
    explicit VariantNamer(std::span<const RunPath* const> paths) : m_paths(paths) {}

    /// A folder is a job, and keeps its whole name. Other text is cut where its pieces vary freely.
    void add(Column values, bool isWholeFolder) {
        const size_t distinct = countDistinct(values);
        if (distinct == 1)
            return;
        if (isWholeFolder && sortsRuns(distinct))
            return name(values);
        std::vector<Column> pieces = cutAtNumbers(values);
        std::erase_if(pieces, [](const Column& piece) { return countDistinct(piece) == 1; });
        double combinations = 1;
        for (const Column& piece : pieces)
            combinations *= static_cast<double>(countDistinct(piece));
        if (sortsRuns(distinct) && (pieces.size() < 2 || combinations != static_cast<double>(distinct)))
            pieces = {std::move(values)};
        for (Column& piece : pieces) {
            if (sortsRuns(countDistinct(piece))) {
                stripCommonWords(piece);
                name(piece);
            }
        }
    }

private:
    /// Where nearly each run has a value of its own, that groups nothing.
    bool sortsRuns(size_t distinct) const { return distinct * 2 <= m_paths.size() || m_paths.size() == 2; }

    void name(const Column& values) {
        const std::string facet = facets::variant(++m_variants);
        for (size_t i = 0; i < m_paths.size(); ++i)
            m_paths[i]->run->facets.emplace(facet, values[i].empty() ? "default" : values[i]);
    }

    std::span<const RunPath* const> m_paths;
    int m_variants = 0;
};

void addFacets(std::span<const RunPath* const> paths, const std::optional<Counter>& counter) {
    VariantNamer namer(paths);
    for (size_t step = 0; step < paths[0]->steps.size(); ++step) {
        Column front;
        Column back;
        for (const RunPath* path : paths) {
            const std::string_view name = path->steps[step];
            if (!counter || counter->slot.step != step) {
                front.push_back(trimSeparators(name));
                continue;
            }
            const std::string_view word = counter->slot.in(*path);
            path->run->facets.emplace(facets::kNumber, numberIn(word).empty() ? word : numberIn(word));
            front.push_back(textBefore(name, word));
            back.push_back(textAfter(name, word));
        }
        namer.add(std::move(front), back.empty() && step + 1 < paths[0]->steps.size());
        if (!back.empty())
            namer.add(std::move(back), false);
    }
}

/// Those that have the counter are compared with each other, and then the rest.
void compareAlike(std::vector<const RunPath*> paths) {
    while (paths.size() > 1) {
        const std::optional<Counter> counter = findCounter(paths);
        const auto rest =
            std::ranges::stable_partition(paths, [&](auto* path) { return !counter || !counter->in(*path).empty(); });
        addFacets({paths.begin(), rest.begin()}, counter);
        paths.erase(paths.begin(), rest.begin());
    }
}

/// Which report of a build comes first is chance, so the folder that holds them all stands for it.
std::string_view namingPathOf(const AnalysedRun& run) {
    std::string_view folder = run.isRecorded() ? entryOf(run).path : run.path;
    if (run.artifacts.size() < 2 || !run.isReport())
        return withoutExtensions(folder);
    for (const auto& artifact : run.artifacts) {
        const auto differs = std::ranges::mismatch(folder, artifact->path).in1;
        folder = {folder.begin(), differs};
    }
    return folder.substr(0, folder.rfind('/') + 1);
}

/// Also gives the run what its log says, and its start. `path` must not move afterwards.
void takeApart(AnalysedRun& run, RunPath& path) {
    path.run = &run;
    path.timeless = path.whole = namingPathOf(run);
    const std::optional<Timestamp> time = takeTime(path.timeless);
    path.hasTime = time.has_value();
    run.facets = run.loggedFacets;
    run.started = run.loggedStart ? run.loggedStart : time;
    path.steps = split(path.timeless, '/');
    std::ranges::transform(path.steps, std::back_inserter(path.numbered), numberedWords);
}

} // namespace

void addNameFacets(std::span<AnalysedRun> runs, unsigned jobs) {
    constexpr size_t kRunsPerTask = 1024;
    std::vector<RunPath> paths(runs.size());
    inParallel((runs.size() + kRunsPerTask - 1) / kRunsPerTask, jobs, [&](WorkQueue& queue) {
        while (const std::optional<size_t> task = queue.next()) {
            for (size_t i = *task * kRunsPerTask; i < std::min((*task + 1) * kRunsPerTask, runs.size()); ++i)
                takeApart(runs[i], paths[i]);
        }
    });
    // In a history, the order of the names says little of the order of the runs.
    if (std::ranges::any_of(runs, &AnalysedRun::isRecorded)) {
        for (AnalysedRun& run : runs)
            run.started = run.started.value_or(Timestamp{fileTimeOf(run), std::chrono::minutes()});
    }
    std::map<std::pair<bool, size_t>, std::vector<const RunPath*>> byShape;
    for (const RunPath& path : paths)
        byShape[{path.hasTime, path.steps.size()}].push_back(&path);
    for (auto& [shape, alike] : byShape)
        compareAlike(std::move(alike));
}

} // namespace flakescope
