#include "snapshot/LineCandidates.h"

#include "snapshot/MaskedLines.h"
#include "snapshot/Reread.h"
#include "text/Strings.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <set>

namespace flakescope {
namespace {

// These bound the memory when masking fails to make lines alike. docs/limits.md gives them.
constexpr size_t kMostLines = 1'000'000;
constexpr size_t kMostSightings = 4'000'000;
constexpr size_t kMostPerRun = 200'000;

/// A line that more than half of the other runs have is not "rarely in others".
constexpr double kMostShare = 0.5;

// A runner's progress and headings, which tell of failures without causing any.
const Pattern kRunnersOwn(
    R"(\[ ?#%\]$|^(?:\S+\.py )?[.sxXFE]+$|^[-=_~*!. ]+$|^={3,} .* ={3,}$|^\[ (?:FAILED|RUN|OK|SKIPPED) \]|^(?:--- FAIL|FAIL(?:ED)?\b))");

uint64_t hashOf(std::string_view text) {
    return std::hash<std::string_view>()(text) | 1;
}

/// The first line at which each distinct text stands, in a table that is quick to probe.
class FirstLines {
public:
    FirstLines(size_t most, size_t expected)
        : m_most(most), m_slots(std::bit_ceil(std::max(kFirstSlots, expected * 4))) {}

    void add(uint64_t hash, LineNumber line) {
        uint64_t& slot = slotOf(hash);
        if (slot != 0 || m_lines.size() >= m_most)
            return;
        slot = hash;
        m_lines.emplace_back(hash, line);
        if (m_lines.size() * 3 > m_slots.size()) {
            m_slots.assign(m_slots.size() * 4, 0);
            for (const auto& [known, first] : m_lines)
                slotOf(known) = known;
        }
    }

    std::vector<std::pair<uint64_t, LineNumber>> take() {
        m_slots.assign(kFirstSlots, 0);
        return std::exchange(m_lines, {});
    }

private:
    static constexpr size_t kFirstSlots = 256;

    uint64_t& slotOf(uint64_t hash) {
        size_t at = (hash >> 8) & (m_slots.size() - 1);
        while (m_slots[at] != 0 && m_slots[at] != hash)
            at = (at + 1) & (m_slots.size() - 1);
        return m_slots[at];
    }

    size_t m_most;
    std::vector<uint64_t> m_slots;
    std::vector<std::pair<uint64_t, LineNumber>> m_lines;
};

} // namespace

LineCandidates::LineCandidates(const Collection& collection, const Trials& trials, unsigned jobs, std::stop_token stop)
    : m_collection(collection), m_trials(trials), m_jobs(jobs), m_stop(std::move(stop)), m_sightings(trials.size()),
      m_isRead(trials.size()) {}

void LineCandidates::read(std::span<const uint32_t> trials, bool areHits) {
    constexpr size_t kLinesAtOnce = 2'000'000;
    for (size_t done = 0; done < trials.size() && !m_stop.stop_requested();) {
        std::map<RunId, std::vector<std::pair<uint64_t, LineNumber>>> found;
        std::vector<RunId> batch;
        for (size_t lines = 0; done < trials.size() && lines < kLinesAtOnce; ++done) {
            const Run& run = m_trials[trials[done]];
            lines += std::min<size_t>(std::min(run.lastLine, run.source->lineCount) - run.firstLine + 1, m_mostPerRun);
            batch.push_back(m_trials.idOf(trials[done]));
            found[batch.back()];
        }
        std::atomic<size_t> readRuns = 0;
        reread(m_collection, batch, m_jobs, m_stop, [&]() -> LogReader {
            return [&, room = size_t{0}](std::span<const RunId> runs, TextStream& text) mutable {
                RunId current = runs[0];
                FirstLines lines(m_mostPerRun, room);
                forEachMaskedLine(m_collection, runs, text, m_stop, [&](const MaskedLine& line) {
                    if (line.run != current)
                        found.at(std::exchange(current, line.run)) = lines.take();
                    lines.add(hashOf(line.text), line.number);
                });
                found.at(current) = lines.take();
                room = found.at(current).size(); // the next log will be much like it
                readRuns += runs.size();
            };
        });
        // A log that has gone would seem to lack every line, so then no line is named.
        m_hasLostLogs = m_hasLostLogs || readRuns != batch.size();
        // One thread numbers the lines, so that the result does not depend on which was read first.
        for (const auto& [run, lines] : found) {
            std::vector<Sighting>& sightings = m_sightings[m_trials.trialOf(run)];
            for (const auto& [hash, line] : lines) {
                const auto known = m_ids.size() < kMostLines
                                       ? m_ids.try_emplace(hash, static_cast<LineId>(m_ids.size())).first
                                       : m_ids.find(hash);
                if (known == m_ids.end())
                    continue;
                m_runCounts.resize(m_ids.size());
                m_testable += ++m_runCounts[known->second] == kFewestHits ? 1 : 0;
                if (areHits || (known->second < m_isWanted.size() && m_isWanted[known->second]))
                    sightings.push_back({known->second, line});
            }
            std::ranges::sort(sightings, {}, &Sighting::id);
            m_isRead[m_trials.trialOf(run)] = true;
        }
    }
}

LineNumber LineCandidates::find(LineId id, const Window& window) const {
    const std::vector<Sighting>& sightings = m_sightings[window.trial];
    const auto found = std::ranges::lower_bound(sightings, id, {}, &Sighting::id);
    return found != sightings.end() && found->id == id && found->line < window.until ? found->line : 0;
}

std::vector<LineCandidates::Contender> LineCandidates::contendersOf(const Cohort& cohort,
                                                                    std::vector<uint32_t>& scratch) const {
    std::vector<Contender> contenders;
    for (const Window& hit : cohort.hits) {
        for (const Sighting& sighting : m_sightings[hit.trial]) {
            if (sighting.line < hit.until && scratch[sighting.id]++ == 0)
                contenders.push_back({sighting.id});
        }
    }
    for (Contender& contender : contenders)
        contender.hits = std::exchange(scratch[contender.id], 0);
    std::erase_if(contenders, [](const Contender& contender) { return contender.hits < kFewestHits; });
    return contenders;
}

/// m_testable only grows, so a line that fails early would also fail in the end.
Screen LineCandidates::screenOf(const Cohort& cohort, double alpha) const {
    return {cohort, alpha / static_cast<double>(std::max<size_t>(m_testable, 1)), kMostShare};
}

void LineCandidates::readControls(const std::vector<Cohort>& cohorts, const std::vector<double>& alphas,
                                  std::vector<std::vector<Contender>>& contenders) {
    for (size_t perCohort = 4; !m_stop.stop_requested(); perCohort += perCohort / 4) {
        std::set<uint32_t> next;
        m_isWanted.assign(m_ids.size(), false);
        for (size_t i = 0; i < cohorts.size(); ++i) {
            Screen screen = screenOf(cohorts[i], alphas[i]);
            std::erase_if(contenders[i], [&](const Contender& one) {
                return !screen.mayPass(
                    one.hits, [&](const Window& window) { return find(one.id, window); },
                    [&](uint32_t trial) { return m_isRead[trial]; });
            });
            for (const Contender& contender : contenders[i])
                m_isWanted[contender.id] = true;
            const std::vector<Window>& windows = *cohorts[i].reached;
            const size_t stride = Screen::strideOver(windows.size());
            for (size_t step = 0, taken = 0; !contenders[i].empty() && step < windows.size() && taken < perCohort;
                 ++step) {
                if (const uint32_t trial = windows[step * stride % windows.size()].trial; !m_isRead[trial]) {
                    next.insert(trial);
                    ++taken;
                }
            }
        }
        if (next.empty())
            return;
        read(std::vector<uint32_t>(next.begin(), next.end()), false);
    }
}

void LineCandidates::fetchTexts(std::map<LineId, std::string>& texts, const std::vector<RunId>& examples) const {
    std::mutex mutex;
    reread(m_collection, examples, m_jobs, m_stop, [&]() -> LogReader {
        return [&](std::span<const RunId> runs, TextStream& text) {
            forEachMaskedLine(m_collection, runs, text, m_stop, [&](const MaskedLine& line) {
                const auto id = m_ids.find(hashOf(line.text));
                if (const auto wanted = id == m_ids.end() ? texts.end() : texts.find(id->second);
                    wanted != texts.end()) {
                    const std::scoped_lock lock(mutex);
                    wanted->second = toUtf8(line.text);
                }
            });
        };
    });
}

std::vector<std::vector<Candidate>> LineCandidates::passing(const std::vector<Cohort>& cohorts,
                                                            const std::vector<double>& alphas) {
    std::set<uint32_t> hits;
    for (const Cohort& cohort : cohorts)
        std::ranges::transform(cohort.hits, std::inserter(hits, hits.end()), &Window::trial);
    m_mostPerRun = std::clamp<size_t>(kMostSightings / std::max<size_t>(hits.size(), 1), 1000, kMostPerRun);
    read(std::vector<uint32_t>(hits.begin(), hits.end()), true);
    std::vector<uint32_t> scratch(m_ids.size());
    std::vector<std::vector<Contender>> contenders;
    contenders.reserve(cohorts.size());
    for (const Cohort& cohort : cohorts)
        contenders.push_back(contendersOf(cohort, scratch));
    readControls(cohorts, alphas, contenders);

    std::vector<std::vector<Candidate>> passed(cohorts.size());
    std::vector<std::vector<LineId>> passedIds(cohorts.size());
    std::map<LineId, std::string> texts;
    std::set<RunId> examples;
    for (size_t i = 0; i < cohorts.size() && !m_hasLostLogs && !m_stop.stop_requested(); ++i) {
        Screen screen = screenOf(cohorts[i], alphas[i]);
        for (const Contender& contender : contenders[i]) {
            Candidate candidate{SuspectKind::Line,
                                {},
                                [this, id = contender.id](const Window& window) { return find(id, window); },
                                contender.hits};
            if (!screen.passes(candidate))
                continue;
            texts[contender.id];
            examples.insert(m_trials.idOf(std::ranges::find_if(cohorts[i].hits, candidate.find)->trial));
            passed[i].push_back(std::move(candidate));
            passedIds[i].push_back(contender.id);
        }
    }
    fetchTexts(texts, {examples.begin(), examples.end()});
    for (size_t i = 0; i < cohorts.size(); ++i) {
        for (size_t at = 0; at < passed[i].size(); ++at)
            passed[i][at].value = texts[passedIds[i][at]];
        std::erase_if(passed[i], [](const Candidate& candidate) {
            return candidate.value.empty() || kRunnersOwn.matches(candidate.value);
        });
    }
    return passed;
}

} // namespace flakescope
