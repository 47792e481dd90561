#pragma once

// From attempts to tests: a test can run several times, and only its last attempt in a session counts.

#include "formats/SessionLog.h"

#include <unordered_map>

namespace flakescope {

class LastAttempts {
public:
    explicit LastAttempts(const SessionLog& session);

    /// Whether the attempt at `test` in `row` is the one that counts.
    bool includes(TestName test, size_t row) const;

private:
    std::unordered_map<uint32_t, size_t> m_rows; ///< by test; most run once, and need no entry
};

/// The runner's own totals where it gave them. `named` counts the last attempts.
Counts countsOf(const SessionLog& session, const Counts& named);

/// Fills in Run::retried.
void findRetried(Run& run);

} // namespace flakescope
