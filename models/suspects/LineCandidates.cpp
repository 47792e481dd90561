#include "suspects/LineCandidates.h"

#include "formats/RunnerLines.h"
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

    void dropHopeless(const LineIndex& index) {
        leaveOutLostLogs(index);
        Screen sieve = screen(index);
        std::erase_if(lines, [&](const Line& one) {
            return !sieve.mayBeSignificant(one.hits, [&](const LineRange& range) { return index.find(one.id, range); });
        });
    }

    /// Up to `most` runs from all over the folder, of those that are unread or, with `alsoSkimmed`, only skimmed.
    void pickRuns(const LineIndex& index, bool alsoSkimmed, size_t most, std::set<uint32_t>& picked) const {
        const std::vector<LineRange>& ranges = *compared.reached;
        const size_t stride = Screen::strideOver(ranges.size());
        for (size_t step = 0; !lines.empty() && step < ranges.size() && most > 0; ++step) {
            const uint32_t position = ranges[step * stride % ranges.size()].position;
            if (const Depth depth = index.depthOf(position);
                depth == Depth::Unread || (alsoSkimmed && depth == Depth::Skimmed)) {
                picked.insert(position);
                --most;
            }
        }
    }
};

/// A few lines always take long to rule out. They are skimmed for; if one still stands, all is read for the final
/// count.
void readControls(LineIndex& index, std::vector<LinesInQuestion>& questions, const std::stop_token& stop) {
    constexpr size_t kFewLines = 64;
    for (size_t perGroup = 4; !stop.stop_requested(); perGroup += perGroup / 4) {
        LineIndex::Examples wanted;
        std::set<uint32_t> next;
        for (LinesInQuestion& question : questions) {
            question.dropHopeless(index);
            for (const LinesInQuestion::Line& line : question.lines)
                wanted.emplace(line.id, line.example);
            question.pickRuns(index, false, perGroup, next);
        }
        const bool isLast = next.empty();
        for (size_t i = 0; isLast && i < questions.size(); ++i)
            questions[i].pickRuns(index, true, SIZE_MAX, next);
        const std::vector<uint32_t> positions(next.begin(), next.end());
        if (isLast || wanted.size() > kFewLines)
            index.read(positions, wanted);
        else
            index.skim(positions, wanted);
        if (isLast)
            return;
    }
}

} // namespace

void searchLines(LineIndex& index, std::span<LineSearch> searches, const std::stop_token& stop) {
    std::set<uint32_t> hits;
    for (const LineSearch& search : searches)
        std::ranges::transform(search.compared.hits, std::inserter(hits, hits.end()), &LineRange::position);
    index.readHits(std::vector<uint32_t>(hits.begin(), hits.end()));
    std::vector<uint32_t> scratch(index.size());
    std::vector<LinesInQuestion> questions;
    questions.reserve(searches.size());
    for (LineSearch& search : searches)
        questions.emplace_back(LinesInQuestion{search.compared, search.alpha}).enter(index, scratch);
    readControls(index, questions, stop);

    std::vector<std::vector<std::pair<LineId, Candidate>>> passed(searches.size());
    LineIndex::Examples examples;
    for (size_t i = 0; i < searches.size() && !stop.stop_requested(); ++i) {
        questions[i].leaveOutLostLogs(index);
        Screen screen = questions[i].screen(index);
        for (const auto& [id, example, count] : questions[i].lines) {
            Candidate candidate{.kind = SuspectKind::Line,
                                .find = [&index, line = id](const LineRange& range) { return index.find(line, range); },
                                .hits = count,
                                .compared = &searches[i].compared};
            if (screen.isSignificant(candidate)) {
                examples.emplace(id, example);
                passed[i].emplace_back(id, std::move(candidate));
            }
        }
    }
    const std::map<LineId, std::string> texts = index.textsOf(examples);
    const std::vector<std::string> caveats = index.caveats();
    for (size_t i = 0; i < searches.size(); ++i) {
        searches[i].caveats = caveats;
        for (auto& [id, candidate] : passed[i]) {
            candidate.value = toUtf8(texts.at(id));
            if (!candidate.value.empty() && !isRunnersOwnLine(candidate.value))
                searches[i].passed.push_back(std::move(candidate));
        }
    }
}

} // namespace flakescope
