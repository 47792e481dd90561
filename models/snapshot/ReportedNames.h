#pragma once

#include "run/Run.h"

namespace flakescope {

/// A console log and a report often spell one test differently: "tests/a.py::t" and "tests.a.t". This finds the log's
/// spelling, which is the one that runs the test again.
class ReportedNames {
public:
    void addLog(const Run& log);
    /// After all logs were added: the name by which one of them knows the test, if any does.
    std::optional<TestName> inLogs(TestName reported);

private:
    std::optional<TestName> lookUp(TestName reported) const;

    std::unordered_map<uint32_t, std::optional<TestName>> m_known; ///< by TestName::index()
    std::unordered_map<std::string, TestName> m_byDottedName;
};

} // namespace flakescope
