#include "suspects/LineCandidates.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>
#include <set>
#include <utility>

namespace flakescope {
namespace {

using Depth = LineIndex::Depth;

/// A line that more than half of the other runs have is not "rarely in others".
constexpr double kMostShare = 0.5;

// A runner's progress and headings, which tell of failures without causing any.
const Pattern kRunnersOwn(
    R"(\[ ?#%\]$|^(?:\S+\.py )?[.sxXFE]+$|^[-=_~*!. ]+$|^={3,} .* ={3,}$|^\[ (?:FAILED|RUN|OK|SKIPPED) \]|^(?:--- FAIL|FAIL(?:ED)?\b))");

/// One cohort's lines that are still in question.
struct Contest {
    struct Contender {
        LineId id;
        uint32_t example; ///< a trial that has it
        uint32_t hits = 0;
    };

    const Cohort& cohort;
    double alpha;
    std::vector<Contender> contenders;

    /// `scratch` has a 0 for each line, and is left so.
    void enter(const LineIndex& index, std::vector<uint32_t>& scratch) {
        for (const Window& hit : cohort.hits) {
            index.sightingsIn(hit.trial).forEach([&](const Sightings::Entry& sighting) {
                if (sighting.line < hit.until && scratch[sighting.id]++ == 0)
                    contenders.push_back({sighting.id, hit.trial});
            });
        }
        for (Contender& contender : contenders)
            contender.hits = std::exchange(scratch[contender.id], 0);
        std::erase_if(contenders, [](const Contender& contender) { return contender.hits < kFewestHits; });
    }

    /// The number of tests only grows, so a line that fails early would also fail in the end.
    Screen screen(const LineIndex& index) const {
        return {cohort, alpha / static_cast<double>(std::max<size_t>(index.testable(), 1)), kMostShare,
                [&index](uint32_t trial) { return index.depthOf(trial) != Depth::Unread; }};
    }

    void dropHopeless(const LineIndex& index) {
        Screen sieve = screen(index);
        std::erase_if(contenders, [&](const Contender& one) {
            return !sieve.mayPass(one.hits, [&](const Window& window) { return index.find(one.id, window); });
        });
    }

    /// Up to `most` trials from all over the cohort, of those that were read less deeply than `depth`.
    void pickTrials(const LineIndex& index, Depth depth, size_t most, std::set<uint32_t>& picked) const {
        const std::vector<Window>& windows = *cohort.reached;
        const size_t stride = Screen::strideOver(windows.size());
        for (size_t step = 0; !contenders.empty() && step < windows.size() && most > 0; ++step) {
            if (const uint32_t trial = windows[step * stride % windows.size()].trial; index.depthOf(trial) < depth) {
                picked.insert(trial);
                --most;
            }
        }
    }
};

/// A few lines always take long to rule out. They are skimmed for; if one still stands, all is read for the final
/// count.
void readControls(LineIndex& index, std::vector<Contest>& contests, const std::stop_token& stop) {
    constexpr size_t kFewLines = 64;
    for (size_t perCohort = 4; !stop.stop_requested(); perCohort += perCohort / 4) {
        LineIndex::Examples wanted;
        std::set<uint32_t> next;
        for (Contest& contest : contests) {
            contest.dropHopeless(index);
            for (const Contest::Contender& contender : contest.contenders)
                wanted.emplace(contender.id, contender.example);
            contest.pickTrials(index, Depth::Skimmed, perCohort, next);
        }
        const bool isLast = next.empty();
        for (size_t i = 0; isLast && i < contests.size(); ++i)
            contests[i].pickTrials(index, Depth::Read, SIZE_MAX, next);
        const std::vector<uint32_t> trials(next.begin(), next.end());
        if (isLast || wanted.size() > kFewLines)
            index.read(trials, wanted);
        else
            index.skim(trials, wanted);
        if (isLast)
            return;
    }
}

} // namespace

std::vector<std::vector<Candidate>> passingLines(LineIndex& index, const std::vector<Cohort>& cohorts,
                                                 const std::vector<double>& alphas, const std::stop_token& stop) {
    std::set<uint32_t> hits;
    for (const Cohort& cohort : cohorts)
        std::ranges::transform(cohort.hits, std::inserter(hits, hits.end()), &Window::trial);
    index.readHits(std::vector<uint32_t>(hits.begin(), hits.end()));
    std::vector<uint32_t> scratch(index.size());
    std::vector<Contest> contests;
    contests.reserve(cohorts.size());
    for (size_t i = 0; i < cohorts.size(); ++i)
        contests.emplace_back(Contest{cohorts[i], alphas[i]}).enter(index, scratch);
    readControls(index, contests, stop);

    std::vector<std::vector<std::pair<LineId, Candidate>>> passed(cohorts.size());
    LineIndex::Examples examples;
    // A log that has gone would seem to lack every line, so then no line is named.
    for (size_t i = 0; i < cohorts.size() && !index.hasLostLogs() && !stop.stop_requested(); ++i) {
        Screen screen = contests[i].screen(index);
        for (const auto& [id, example, count] : contests[i].contenders) {
            Candidate candidate{SuspectKind::Line,
                                {},
                                [&index, line = id](const Window& window) { return index.find(line, window); },
                                count};
            if (screen.passes(candidate)) {
                examples.emplace(id, example);
                passed[i].emplace_back(id, std::move(candidate));
            }
        }
    }
    const std::map<LineId, std::string> texts = index.textsOf(examples);
    std::vector<std::vector<Candidate>> named(cohorts.size());
    for (size_t i = 0; i < cohorts.size(); ++i) {
        for (auto& [id, candidate] : passed[i]) {
            candidate.value = toUtf8(texts.at(id));
            if (!candidate.value.empty() && !kRunnersOwn.matches(candidate.value))
                named[i].push_back(std::move(candidate));
        }
    }
    return named;
}

} // namespace flakescope
