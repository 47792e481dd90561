#include "assemble/Attempts.h"

#include <algorithm>
#include <unordered_set>

namespace flakescope {

LastAttempts::LastAttempts(const SessionLog& session) {
    const std::vector<TestResult>& results = session.attempts;
    for (size_t row = 0; row < results.size(); ++row) {
        const bool mayRecur = session.repeats || (isBad(results[row].status) && results[row].status != Status::Crashed);
        if (results[row].status != Status::Unfinished &&
            (mayRecur || (!m_rows.empty() && m_rows.contains(results[row].test.index()))))
            m_rows[results[row].test.index()] = row;
    }
}

bool LastAttempts::includes(TestName test, size_t row) const {
    const auto last = m_rows.empty() ? m_rows.end() : m_rows.find(test.index());
    return last == m_rows.end() || last->second <= row;
}

Counts countsOf(const SessionLog& session, const Counts& named) {
    const Counts& shown = session.totals ? *session.totals : session.unnamed;
    return {session.totals ? shown.passed : std::max(named.passed, shown.passed),
            session.totals && shown.failed + shown.error > 0 ? shown.failed : std::max(named.failed, shown.failed),
            session.totals && shown.failed + shown.error > 0 ? shown.error : std::max(named.error, shown.error),
            session.totals ? shown.skipped : std::max(named.skipped, shown.skipped)};
}

void findRetried(Run& run) {
    std::unordered_set<uint32_t> failed;
    for (const TestResult& result : run.results) {
        if (isBad(result.status))
            failed.insert(result.test.index());
        else if (result.status == Status::Passed && !failed.empty() && failed.erase(result.test.index()) > 0 &&
                 (run.retried.size() > 1000 || std::ranges::find(run.retried, result.test) == run.retried.end()))
            run.retried.push_back(result.test);
    }
}

} // namespace flakescope
