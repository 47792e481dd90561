#include "snapshot/ReportedNames.h"

#include "formats/ReportFiles.h"

namespace flakescope {

void ReportedNames::addLog(const Run& log) {
    for (const TestResult& result : log.results) {
        if (m_known.try_emplace(result.test.index(), result.test).second)
            m_byDottedName.emplace(dottedTestName(result.test.text()), result.test);
    }
}

std::optional<TestName> ReportedNames::inLogs(TestName reported) {
    const auto [known, isNew] = m_known.try_emplace(reported.index());
    if (isNew)
        known->second = lookUp(reported);
    return known->second;
}

/// A console may leave out the package, so parts are taken off the front.
std::optional<TestName> ReportedNames::lookUp(TestName reported) const {
    for (std::string name = dottedTestName(reported.text());;) {
        if (const auto found = m_byDottedName.find(name); found != m_byDottedName.end())
            return found->second;
        const size_t end = name.find_first_of(".[(");
        if (end == std::string::npos || name[end] != '.')
            return std::nullopt;
        name.erase(0, end + 1);
    }
}

} // namespace flakescope
