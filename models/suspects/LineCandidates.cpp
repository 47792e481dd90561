#include "suspects/LineCandidates.h"

#include "formats/RunnerLines.h"
#include "run/Parallel.h"
#include "text/Strings.h"

#include <algorithm>
#include <set>
#include <utility>

namespace flakescope {
namespace {

using Depth = LineIndex::Depth;

/// A line that more than half of the other runs have is not "rarely in others".
constexpr double kMostShare = 0.5;

/// One group's lines that are still in question.
struct LinesInQuestion {
    struct Line {
        LineId id;
        uint32_t example; ///< the position of a run that has it
        uint32_t hits = 0;
        uint32_t controls = 0;       ///< that have it, of those that were read
        uint32_t holdersCounted = 0; ///< for that
    };

    ComparedRuns& compared;
    double alpha;
    std::vector<Line> lines;
    size_t lostLogs = 0; ///< that were left out so far

    /// A log that has gone would seem to lack every line.
    void leaveOutLostLogs(const LineIndex& index) {
        if (std::exchange(lostLogs, index.lostLogs()) != index.lostLogs())
            compared.leaveOut([&](uint32_t position) { return index.depthOf(position) == Depth::Lost; });
    }

    /// `scratch` has a 0 for each line, and is left so.
    void enter(const LineIndex& index, std::vector<uint32_t>& scratch) {
        leaveOutLostLogs(index);
        if (!screen(index).canAnyPass())
            return;
        for (const LineRange& hit : compared.hits) {
            index.placesIn(hit.position).forEach([&](const LinePlaces::Entry& place) {
                if (place.line < hit.until && scratch[place.id]++ == 0)
                    lines.push_back({place.id, hit.position});
            });
        }
        for (Line& line : lines)
            line.hits = std::exchange(scratch[line.id], 0);
        std::erase_if(lines, [](const Line& line) { return line.hits < kFewestHits; });
    }

    /// The number of tests only grows, so a line that fails early would also fail in the end.
    Screen screen(const LineIndex& index) const {
        return {compared, alpha / static_cast<double>(std::max<size_t>(index.testable(), 1)), kMostShare,
                [&index](uint32_t position) { return index.depthOf(position) != Depth::Unread; }};
    }

    /// `limits` has a 0 for each run, and is left so.
    void dropHopeless(const LineIndex& index, std::vector<LineNumber>& limits) {
        leaveOutLostLogs(index);
        if (lines.empty())
            return;
        uint32_t controlsRead = 0;
        for (const LineRange& range : *compared.reached) {
            limits[range.position] = range.until;
            controlsRead += index.depthOf(range.position) == Depth::Read ? 1 : 0;
        }
        for (const LineRange& hit : compared.hits)
            limits[hit.position] = 0;
        controlsRead -= static_cast<uint32_t>(compared.reached->size()) - compared.controls; // all hits were read
        Screen sieve = screen(index);
        for (Line& line : lines) {
            constexpr size_t kAtOnce = 128; // most lines are so common that the first few settle it
            const std::span<const Holder> holders = index.holdersOf(line.id);
            while (line.holdersCounted < holders.size() &&
                   sieve.mayBeSignificant(line.hits, {line.controls, controlsRead})) {
                const size_t count = std::min(kAtOnce, holders.size() - line.holdersCounted);
                for (const Holder& holder : holders.subspan(line.holdersCounted, count))
                    line.controls += holder.line < limits[holder.position] ? 1 : 0;
                line.holdersCounted += static_cast<uint32_t>(count);
            }
        }
        for (const LineRange& range : *compared.reached)
            limits[range.position] = 0;
        std::erase_if(lines, [&](const Line& one) {
            const auto find = [&](const LineRange& range) { return index.find(one.id, range); };
            return !sieve.mayBeSignificant(one.hits, {one.controls, controlsRead}) ||
                   (index.hasSkimmed() && !sieve.mayBeSignificant(one.hits, find));
        });
    }

    /// The strongest of the lines that pass, once all controls were read. Each still lacks its text.
    std::vector<std::pair<Line, Candidate>> significant(const LineIndex& index) const {
        Screen sieve = screen(index);
        std::vector<std::tuple<double, LineNumber, const Line*>> passed;
        for (const Line& line : lines) {
            if (Candidate tried{.hits = line.hits}; sieve.isSignificant(tried, line.controls))
                passed.emplace_back(tried.p, index.find(line.id, compared.hits[0]), &line);
        }
        // Twice as many as are tried, since some will turn out to be a runner's own.
        const auto kept = passed.begin() + std::min<ptrdiff_t>(std::ssize(passed), 2 * kMostCandidates);
        std::ranges::nth_element(passed, kept);
        std::vector<std::pair<Line, Candidate>> strongest;
        for (const auto& [p, place, line] : std::span(passed.begin(), kept)) {
            Candidate candidate{
                .kind = SuspectKind::Line,
                .find = [&index, id = line->id](const LineRange& range) { return index.find(id, range); },
                .hits = line->hits,
                .compared = &compared,
                .holders = index.holdersOf(line->id)};
            sieve.isSignificant(candidate, line->controls);
            strongest.emplace_back(*line, std::move(candidate));
        }
        return strongest;
    }
};

/// For each question, up to `most` runs from all over the folder, of those that are unread or, with `alsoSkimmed`, only
/// skimmed. In order.
std::vector<uint32_t> pickRuns(const LineIndex& index, const std::vector<LinesInQuestion>& questions, bool alsoSkimmed,
                               size_t most) {
    std::vector<bool> isPicked(index.runCount());
    for (const LinesInQuestion& question : questions) {
        const std::vector<LineRange>& ranges = *question.compared.reached;
        const size_t stride = Screen::strideOver(ranges.size());
        size_t left = question.lines.empty() ? 0 : most;
        for (size_t step = 0, at = 0; step < ranges.size() && left > 0; ++step, at += stride) {
            at -= at >= ranges.size() ? ranges.size() : 0;
            const Depth depth = index.depthOf(ranges[at].position);
            if (depth == Depth::Unread || (alsoSkimmed && depth == Depth::Skimmed)) {
                isPicked[ranges[at].position] = true;
                --left;
            }
        }
    }
    std::vector<uint32_t> picked;
    for (uint32_t position = 0; position < isPicked.size(); ++position) {
        if (isPicked[position])
            picked.push_back(position);
    }
    return picked;
}

/// By id, whether a line is in any question.
std::vector<bool> linesOf(const std::vector<LinesInQuestion>& questions, size_t lineCount) {
    std::vector<bool> isAsked(lineCount);
    for (const LinesInQuestion& question : questions) {
        for (const LinesInQuestion::Line& line : question.lines)
            isAsked[line.id] = true;
    }
    return isAsked;
}

/// Drops the lines that cannot pass, and tells the index which are left. Returns those, unless they are many.
std::optional<LineIndex::Examples> narrow(LineIndex& index, std::vector<LinesInQuestion>& questions, size_t lineCount,
                                          unsigned jobs) {
    constexpr size_t kFewLines = 256;
    inParallel(questions.size(), jobs, [&](WorkQueue& queue) {
        std::vector<LineNumber> limits(index.runCount());
        while (const std::optional<size_t> next = queue.next())
            questions[*next].dropHopeless(index, limits);
    });
    LineIndex::Examples few;
    for (const LinesInQuestion& question : questions) {
        for (size_t i = 0; i < question.lines.size() && few.size() <= kFewLines; ++i)
            few.emplace(question.lines[i].id, question.lines[i].example);
    }
    index.want(linesOf(questions, lineCount));
    return few.size() <= kFewLines ? std::optional(std::move(few)) : std::nullopt;
}

/// A few lines always take long to rule out. They are skimmed for; if one still stands, all is read for the final
/// count.
void readControls(LineIndex& index, std::vector<LinesInQuestion>& questions, unsigned jobs,
                  const std::stop_token& stop) {
    constexpr size_t kManyGroups = 32; // between them, so many soon pick nearly every run anyway
    const size_t lineCount = index.size();
    index.want(linesOf(questions, lineCount));
    for (size_t perGroup = 4; !stop.stop_requested(); perGroup += perGroup / (questions.size() > kManyGroups ? 1 : 4)) {
        const std::optional<LineIndex::Examples> few = narrow(index, questions, lineCount, jobs);
        std::vector<uint32_t> positions = pickRuns(index, questions, false, perGroup);
        const bool isLast = positions.empty();
        if (isLast)
            positions = pickRuns(index, questions, true, SIZE_MAX);
        if (positions.empty())
            return;
        if (isLast || !few)
            index.read(positions);
        else
            index.skim(positions, *few);
    }
}

} // namespace

void searchLines(LineIndex& index, std::span<LineSearch> searches, unsigned jobs, const std::stop_token& stop) {
    std::set<uint32_t> hits;
    for (const LineSearch& search : searches)
        std::ranges::transform(search.compared.hits, std::inserter(hits, hits.end()), &LineRange::position);
    index.readHits(std::vector<uint32_t>(hits.begin(), hits.end()));
    std::vector<LinesInQuestion> questions;
    questions.reserve(searches.size());
    for (LineSearch& search : searches)
        questions.push_back({search.compared, search.alpha});
    inParallel(questions.size(), jobs, [&](WorkQueue& queue) {
        std::vector<uint32_t> scratch(index.size());
        while (const std::optional<size_t> next = queue.next())
            questions[*next].enter(index, scratch);
    });
    readControls(index, questions, jobs, stop);

    std::vector<std::vector<std::pair<LinesInQuestion::Line, Candidate>>> passed(searches.size());
    inParallel(questions.size(), jobs, [&](WorkQueue& queue) {
        for (std::optional<size_t> next = queue.next(); next && !stop.stop_requested(); next = queue.next())
            passed[*next] = questions[*next].significant(index);
    });
    LineIndex::Examples examples;
    for (const auto& ofGroup : passed) {
        for (const auto& [line, candidate] : ofGroup)
            examples.emplace(line.id, line.example);
    }
    const std::map<LineId, std::string> texts = index.textsOf(examples);
    const std::vector<std::string> caveats = index.caveats();
    for (size_t i = 0; i < searches.size(); ++i) {
        searches[i].caveats = caveats;
        for (auto& [line, candidate] : passed[i]) {
            candidate.value = toUtf8(texts.at(line.id));
            if (!candidate.value.empty() && !isRunnersOwnLine(candidate.value))
                searches[i].passed.push_back(std::move(candidate));
        }
    }
}

} // namespace flakescope
