#include "suspects/CountedRuns.h"

#include "formats/RunnerLines.h"

#include <algorithm>
#include <numeric>

namespace flakescope {

bool ComparedRuns::isHit(uint32_t position) const {
    return std::ranges::binary_search(hits, position, {}, &LineRange::position);
}

std::vector<LineRange> ComparedRuns::everyone() const {
    std::vector<LineRange> all = hits;
    std::ranges::copy_if(*reached, std::back_inserter(all),
                         [&](const LineRange& range) { return !isHit(range.position); });
    return all;
}

void ComparedRuns::countControls() {
    const auto isReached = [&](const LineRange& hit) {
        return std::ranges::binary_search(*reached, hit.position, {}, &LineRange::position);
    };
    controls = static_cast<uint32_t>(reached->size() - static_cast<size_t>(std::ranges::count_if(hits, isReached)));
}

void ComparedRuns::leaveOut(const std::function<bool(uint32_t)>& isUnwanted) {
    const auto goes = [&](const LineRange& range) { return isUnwanted(range.position); };
    std::erase_if(hits, goes);
    auto kept = std::make_shared<std::vector<LineRange>>(*reached);
    std::erase_if(*kept, goes);
    reached = std::move(kept);
    countControls();
}

CountedRuns::CountedRuns(std::span<const AnalysedRun> runs, std::span<const RunId> chosen)
    : m_runs(runs), m_positions(runs.size()) {
    std::ranges::copy_if(chosen, std::back_inserter(m_ids), [&](RunId id) { return runs[id.value()].isCounted(); });
    m_starts.resize(runs.empty() ? 1 : runs[0].names->size() + 1);
    for (uint32_t position = 0; position < size(); ++position) {
        m_positions[m_ids[position].value()] = position;
        if (hidesPasses((*this)[position]))
            m_nameless.push_back(position);
        for (const TestResult& result : (*this)[position].results)
            m_starts[result.test.index()] += didRun(result.status) ? 1 : 0;
        m_firstAttempts.push_back(m_firstAttempts.back() + static_cast<uint32_t>((*this)[position].results.size()));
    }
    m_testCount = m_starts.size() - static_cast<size_t>(std::ranges::count(m_starts, 0));
    for (uint32_t position = 0; position < size(); ++position) {
        m_isCutShort.push_back(wasCutShort(position));
        m_wholes.push_back(wholeOf(position));
    }
    // Filled from the back, which leaves each test's attempts in order and m_starts at their starts.
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_attempts.resize(m_starts.back());
    for (auto position = static_cast<uint32_t>(size()); position-- > 0;) {
        const TestResults& results = (*this)[position].results;
        for (auto row = static_cast<uint32_t>(results.size()); row-- > 0;) {
            if (const TestResult result = results[row]; didRun(result.status))
                m_attempts[--m_starts[result.test.index()]] = m_firstAttempts[position] + row;
        }
    }
}

std::span<const CountedRuns::AttemptRef> CountedRuns::attemptsAt(TestName test) const {
    return std::span(m_attempts).subspan(m_starts[test.index()], m_starts[test.index() + 1] - m_starts[test.index()]);
}

std::span<const CountedRuns::AttemptRef> CountedRuns::attemptsAt(TestName test, uint32_t position) const {
    const std::span<const AttemptRef> all = attemptsAt(test);
    return {std::ranges::lower_bound(all, m_firstAttempts[position]),
            std::ranges::lower_bound(all, m_firstAttempts[position + 1])};
}

template <typename Visit>
void CountedRuns::visitLastAttempts(TestName test, Visit visit) const {
    const std::span<const AttemptRef> all = attemptsAt(test);
    auto end = m_firstAttempts.begin(); // of the run
    for (size_t i = 0; i < all.size(); ++i) {
        if (all[i] >= *end)
            end = std::upper_bound(end, m_firstAttempts.end(), all[i]);
        if (i + 1 == all.size() || all[i + 1] >= *end)
            visit(static_cast<uint32_t>(end - m_firstAttempts.begin() - 1), all[i]);
    }
}

LineNumber CountedRuns::lineOf(TestName test, const LineRange& range) const {
    const TestResults::Range results = (*this)[range.position].mainResults();
    constexpr size_t kQuickerToWalk = 64; // than to search the attempts in all runs
    if (results.size() <= kQuickerToWalk) {
        const auto first = std::ranges::find_if(results, [&](const TestResult& result) {
            return result.test == test && didRun(result.status) && result.line >= range.sessionLine;
        });
        return first != results.end() && first->line < range.until ? first->line : 0;
    }
    const std::span<const AttemptRef> own = attemptsAt(test, range.position);
    const auto startOf = [&](AttemptRef one) {
        const TestResult result = resultOf(one, range.position);
        return result.artifact == kMainArtifact ? result.line : kLastLine;
    };
    const auto first = std::ranges::lower_bound(own, range.sessionLine, {}, startOf);
    return first != own.end() && startOf(*first) < range.until ? startOf(*first) : 0;
}

bool CountedRuns::wasCutShort(uint32_t position) const {
    const AnalysedRun& run = (*this)[position];
    if (run.sessions.empty())
        return endedAbruptly(run.outcome) || run.outcome == Outcome::Incomplete || m_testCount > 0;
    return !std::ranges::all_of(run.sessions, &SessionInfo::finished);
}

LineRange CountedRuns::rangeAt(uint32_t position, LineNumber line, LineNumber until) const {
    const std::vector<SessionInfo>& sessions = (*this)[position].sessions;
    const auto next = std::ranges::upper_bound(sessions, Location{{}, line}, {}, &SessionInfo::location);
    if (next == sessions.begin())
        return {position, 0, until};
    return {position, (next - 1)->line, until, (next - 1)->namesPasses && !(next - 1)->parallel};
}

LineRange CountedRuns::wholeOf(uint32_t position) const {
    const AnalysedRun& run = (*this)[position];
    return {position, 0, kLastLine, !logHidesPasses(run) && run.mainResults().size() == run.results.size()};
}

LineRange CountedRuns::rangeBefore(uint32_t position, const Incident& incident) const {
    const AnalysedRun& run = (*this)[position];
    LineNumber start = incident.firstLine;
    if (incident.artifact != kMainArtifact) {
        const std::span<const AttemptRef> own =
            incident.test ? attemptsAt(incident.test, position) : std::span<AttemptRef>();
        const auto logged = std::ranges::find_if(own, [&](AttemptRef attempt) {
            const TestResult result = resultOf(attempt, position);
            return result.artifact == kMainArtifact && isBad(result.status);
        });
        // Where the log does not tell of the incident, only the lines before its first session surely came earlier.
        if (logged == own.end()) {
            const bool hasSession = !run.sessions.empty() && run.sessions[0].artifact == kMainArtifact;
            return {position, 0, hasSession ? run.sessions[0].line : 0, false};
        }
        start = resultOf(*logged, position).line;
    }
    LineRange range = rangeAt(position, start, start);
    if (isFailureOrHang(incident.kind) && logHidesPasses(run)) {
        // Such a runner speaks only of failures, often all together, and its headings come before each.
        const auto first = std::ranges::find_if(run.incidents, [&](const Incident& other) {
            return isFailureOrHang(other.kind) && other.line >= range.sessionLine;
        });
        if (first != run.incidents.end() && first->artifact == kMainArtifact)
            start = std::min(first->firstLine, start);
        range.until = start - std::min(start, kLinesOfHeadings);
    }
    return range;
}

/// A control may use all that came before its last victim, which is never less than a hit may: that errs on the side
/// of naming no suspect.
const CountedRuns::Reached& CountedRuns::reachedBy(const std::vector<TestName>& victims) {
    std::vector<uint32_t> key;
    std::ranges::transform(victims, std::back_inserter(key), &TestName::index);
    std::ranges::sort(key);
    if (const auto known = m_reached.find(key); known != m_reached.end())
        return known->second;

    std::map<uint32_t, std::pair<AttemptRef, size_t>> lastVictim; // and how many of the victims ran
    for (const TestName victim : victims) {
        visitLastAttempts(victim, [&](uint32_t position, AttemptRef attempt) {
            auto& [last, count] = lastVictim.try_emplace(lastVictim.end(), position)->second;
            last = std::max(last, attempt);
            ++count;
        });
    }
    std::vector<LineRange> ranges;
    for (const auto& [position, entry] : lastVictim) {
        const TestResult last = resultOf(entry.first, position);
        if (entry.second == victims.size() || !m_isCutShort[position])
            ranges.push_back(last.artifact == kMainArtifact ? rangeAt(position, last.line, last.statusLine)
                                                            : LineRange{position, 0, kLastLine, false});
    }
    const auto named = std::ssize(ranges);
    const auto addWhole = [&](uint32_t position) {
        if (!m_isCutShort[position] && !lastVictim.contains(position))
            ranges.push_back(m_wholes[position]);
    };
    for (uint32_t position = 0; victims.empty() && position < size(); ++position)
        addWhole(position);
    if (!victims.empty())
        std::ranges::for_each(m_nameless, addWhole);
    std::ranges::inplace_merge(ranges, ranges.begin() + named, {}, &LineRange::position);
    const bool isOrdered = std::ranges::all_of(ranges, &LineRange::isOrdered);
    return m_reached[key] = {std::make_shared<const std::vector<LineRange>>(std::move(ranges)), isOrdered};
}

ComparedRuns CountedRuns::comparedRunsOf(const GroupTally& tally) {
    ComparedRuns compared;
    for (const IncidentRef ref : tally.occurrences) {
        if (compared.hits.empty() || compared.hits.back().position != positionOf(ref.run))
            compared.hits.push_back(rangeBefore(positionOf(ref.run), incidentAt(m_runs, ref)));
    }
    // A bug that strikes outside the tests, or in very many, could have struck anywhere in a run.
    constexpr size_t kMostVictims = 8;
    for (const auto& [test, count] : tally.tests)
        compared.victims.push_back(test);
    if (compared.victims.size() > kMostVictims ||
        std::ranges::find(compared.victims, TestName()) != compared.victims.end())
        compared.victims.clear();
    const Reached& reached = reachedBy(compared.victims);
    compared.reached = reached.ranges;
    compared.isOrdered = reached.isOrdered && std::ranges::all_of(compared.hits, &LineRange::isOrdered);
    compared.countControls();
    return compared;
}

} // namespace flakescope
