#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace flakescope {

/// A position in one particular list, so that a run's cannot pass for a group's.
template <typename Tag, typename Value = uint32_t>
class Index {
public:
    constexpr Index() = default;
    constexpr explicit Index(size_t value) : m_value(static_cast<Value>(value)) {}
    constexpr Value value() const { return m_value; }
    constexpr auto operator<=>(const Index&) const = default;

private:
    Value m_value = 0;
};

using RunId = Index<struct RunTag>;
using GroupId = Index<struct GroupTag>;

/// Counted from 1 by line feeds, as grep and editors do. 0 is no line.
using LineNumber = uint32_t;
constexpr LineNumber kLastLine = UINT32_MAX;

/// One crash, failure or finding among all the runs.
struct IncidentRef {
    RunId run;
    uint32_t index = 0;
    auto operator<=>(const IncidentRef&) const = default;
};

} // namespace flakescope
