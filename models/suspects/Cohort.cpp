#include "suspects/Cohort.h"

#include <algorithm>
#include <numeric>

namespace flakescope {

bool Cohort::isHit(uint32_t trial) const {
    return std::ranges::binary_search(hits, trial, {}, &Window::trial);
}

std::vector<Window> Cohort::everyone() const {
    std::vector<Window> all = hits;
    std::ranges::copy_if(*reached, std::back_inserter(all), [&](const Window& window) { return !isHit(window.trial); });
    return all;
}

CountedRuns::CountedRuns(std::span<const AnalysedRun> runs, std::span<const RunId> chosen)
    : m_runs(runs), m_positions(runs.size()) {
    std::ranges::copy_if(chosen, std::back_inserter(m_ids), [&](RunId id) { return runs[id.value()].isCounted(); });
    m_starts.resize(runs.empty() ? 1 : runs[0].names->size() + 1);
    for (uint32_t trial = 0; trial < size(); ++trial) {
        m_positions[m_ids[trial].value()] = trial;
        if (hidesPasses((*this)[trial]))
            m_nameless.push_back(trial);
        for (const TestResult& result : (*this)[trial].results)
            m_starts[result.test.index()] += didRun(result.status) ? 1 : 0;
    }
    m_testCount = m_starts.size() - static_cast<size_t>(std::ranges::count(m_starts, 0));
    // Filled from the back, which leaves each test's sightings in order and m_starts at their starts.
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_sightings.resize(m_starts.back());
    for (auto trial = static_cast<uint32_t>(size()); trial-- > 0;) {
        const std::vector<TestResult>& results = (*this)[trial].results;
        for (auto result = static_cast<uint32_t>(results.size()); result-- > 0;) {
            if (didRun(results[result].status))
                m_sightings[--m_starts[results[result].test.index()]] = {trial, result};
        }
    }
}

std::span<const CountedRuns::Sighting> CountedRuns::sightingsOf(TestName test) const {
    return std::span(m_sightings).subspan(m_starts[test.index()], m_starts[test.index() + 1] - m_starts[test.index()]);
}

size_t CountedRuns::countReaching(std::span<const TestName> tests) const {
    std::vector<bool> reaches(size());
    for (const uint32_t trial : m_nameless)
        reaches[trial] = true;
    for (const TestName test : tests) {
        for (const Sighting& sighting : sightingsOf(test))
            reaches[sighting.trial] = true;
    }
    return static_cast<size_t>(std::ranges::count(reaches, true));
}

LineNumber CountedRuns::lineOf(TestName test, const Window& window) const {
    const std::vector<TestResult>& results = (*this)[window.trial].results;
    constexpr size_t kQuickerToWalk = 64; // than to search the sightings in all runs
    if (results.size() <= kQuickerToWalk) {
        const auto first = std::ranges::find_if(results, [&](const TestResult& result) {
            return result.test == test && didRun(result.status) && result.line >= window.process;
        });
        return first != results.end() && first->line < window.until ? first->line : 0;
    }
    const auto own = std::ranges::equal_range(sightingsOf(test), window.trial, {}, &Sighting::trial);
    const auto first = std::ranges::lower_bound(own, window.process, {},
                                                [&](const Sighting& one) { return results[one.result].line; });
    return first != own.end() && results[first->result].line < window.until ? results[first->result].line : 0;
}

bool CountedRuns::wasCutShort(uint32_t trial) const {
    const AnalysedRun& run = (*this)[trial];
    if (run.sessions.empty())
        return run.outcome <= Outcome::TimedOut || run.outcome == Outcome::Incomplete || m_testCount > 0;
    return !std::ranges::all_of(run.sessions, &SessionInfo::finished);
}

Window CountedRuns::windowAt(uint32_t trial, LineNumber line, LineNumber until) const {
    const std::vector<SessionInfo>& sessions = (*this)[trial].sessions;
    const auto next = std::ranges::upper_bound(sessions, line, {}, &SessionInfo::line);
    if (next == sessions.begin())
        return {trial, 0, until};
    return {trial, (next - 1)->line, until, (next - 1)->namesPasses && !(next - 1)->parallel};
}

Window CountedRuns::windowBefore(uint32_t trial, const Incident& incident) const {
    const AnalysedRun& run = (*this)[trial];
    Window window = windowAt(trial, incident.firstLine, incident.firstLine);
    if (incident.kind == IncidentKind::Failure && hidesPasses(run)) {
        // Such a runner speaks only of failures, often all together, and its headings come before each.
        constexpr LineNumber kHeadingLines = 8;
        const auto first = std::ranges::find_if(run.incidents, [&](const Incident& other) {
            return other.kind == IncidentKind::Failure && other.line >= window.process;
        });
        const LineNumber start = first == run.incidents.end() ? window.until : std::min(first->firstLine, window.until);
        window.until = start - std::min(start, kHeadingLines);
    }
    return window;
}

/// A control may use all that came before its last victim, which is never less than a hit may: that errs on the side
/// of naming no suspect.
const CountedRuns::Reached& CountedRuns::reachedBy(const std::vector<TestName>& victims) {
    std::vector<uint32_t> key;
    std::ranges::transform(victims, std::back_inserter(key), &TestName::index);
    std::ranges::sort(key);
    if (const auto known = m_reached.find(key); known != m_reached.end())
        return known->second;

    std::map<uint32_t, std::pair<const TestResult*, size_t>> lastVictim; // and how many of the victims ran
    for (const TestName victim : victims) {
        const std::span<const Sighting> sightings = sightingsOf(victim);
        for (size_t i = 0; i < sightings.size(); ++i) {
            if (i + 1 < sightings.size() && sightings[i + 1].trial == sightings[i].trial)
                continue;
            auto& [last, count] = lastVictim.try_emplace(lastVictim.end(), sightings[i].trial)->second;
            last = std::max(last, &(*this)[sightings[i].trial].results[sightings[i].result], std::less());
            ++count;
        }
    }
    std::vector<Window> windows;
    for (const auto& [trial, entry] : lastVictim) {
        if (entry.second == victims.size() || !wasCutShort(trial))
            windows.push_back(windowAt(trial, entry.first->line, entry.first->statusLine));
    }
    const auto addWhole = [&](uint32_t trial) {
        if (!wasCutShort(trial) && !lastVictim.contains(trial))
            windows.push_back({trial, 0, kLastLine, !hidesPasses((*this)[trial])});
    };
    for (uint32_t trial = 0; victims.empty() && trial < size(); ++trial)
        addWhole(trial);
    if (!victims.empty())
        std::ranges::for_each(m_nameless, addWhole);
    std::ranges::sort(windows, {}, &Window::trial);
    const bool isOrdered = std::ranges::all_of(windows, &Window::isOrdered);
    return m_reached[key] = {std::make_shared<const std::vector<Window>>(std::move(windows)), isOrdered};
}

Cohort CountedRuns::cohortOf(const GroupTally& tally) {
    Cohort cohort;
    for (const IncidentRef ref : tally.occurrences) {
        if (cohort.hits.empty() || cohort.hits.back().trial != trialOf(ref.run))
            cohort.hits.push_back(windowBefore(trialOf(ref.run), m_runs[ref.run.value()].incidents[ref.index]));
    }
    // A bug that strikes outside the tests, or in very many, could have struck anywhere in a run.
    constexpr size_t kMostVictims = 8;
    for (const auto& [test, count] : tally.tests)
        cohort.victims.push_back(test);
    if (cohort.victims.size() > kMostVictims || std::ranges::find(cohort.victims, TestName()) != cohort.victims.end())
        cohort.victims.clear();
    const Reached& reached = reachedBy(cohort.victims);
    cohort.reached = reached.windows;
    cohort.isOrdered = reached.isOrdered && std::ranges::all_of(cohort.hits, &Window::isOrdered);
    const auto isReached = [&](const Window& hit) {
        return std::ranges::binary_search(*cohort.reached, hit.trial, {}, &Window::trial);
    };
    cohort.controls = static_cast<uint32_t>(cohort.reached->size() -
                                            static_cast<size_t>(std::ranges::count_if(cohort.hits, isReached)));
    return cohort;
}

} // namespace flakescope
