#pragma once

#include "rules/LineRule.h"

#include <functional>
#include <memory>
#include <span>

namespace flakescope {

/// Rules that live elsewhere, in the order in which they are tried. It is cheap to copy, and threads can share it.
class RuleList {
public:
    RuleList() = default;
    explicit RuleList(std::span<const LineRule> rules);

    auto begin() const { return m_rules.begin(); }
    auto end() const { return m_rules.end(); }
    bool empty() const { return m_rules.empty(); }

    /// In their order, those that the line triggers. The scan of a log only says that it triggers some rule of the
    /// list, and looking for each of their hundreds of triggers in turn would cost more than all the rest of reading.
    std::vector<std::reference_wrapper<const LineRule>> triggeredBy(std::string_view line) const;

private:
    struct Triggers;

    std::span<const LineRule> m_rules;
    std::shared_ptr<Triggers> m_triggers; ///< compiled at their first use
};

} // namespace flakescope
