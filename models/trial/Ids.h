#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace flakescope {

/// A position in one particular list, so that a run's cannot pass for a group's.
template <typename Tag>
class Index {
public:
    constexpr Index() = default;
    constexpr explicit Index(size_t value) : m_value(static_cast<uint32_t>(value)) {}
    constexpr uint32_t value() const { return m_value; }
    constexpr auto operator<=>(const Index&) const = default;

private:
    uint32_t m_value = 0;
};

using RunId = Index<struct RunTag>;
using GroupId = Index<struct GroupTag>;

/// Counted from 1 by line feeds, as grep and editors do. 0 is no line.
using LineNumber = uint32_t;
constexpr LineNumber kLastLine = UINT32_MAX;

/// A place in a run's log. Line 0 is the line that best shows the run's outcome.
struct RunLine {
    RunId run;
    LineNumber line = 0;
};

/// One crash, failure or finding among all the runs.
struct IncidentRef {
    RunId run;
    uint32_t index = 0;
    auto operator<=>(const IncidentRef&) const = default;
};

} // namespace flakescope
