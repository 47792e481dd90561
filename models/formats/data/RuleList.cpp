#include "formats/data/RuleList.h"

#include "input/Prefilter.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <mutex>

namespace flakescope {
namespace {

/// A rule's bit is its index modulo this.
constexpr size_t kRuleBits = std::numeric_limits<Interest>::digits;

} // namespace

struct RuleList::Triggers {
    std::once_flag once;
    std::optional<Prefilter> prefilter;
    Interest always = 0;

    void compile(std::span<const LineRule> rules) {
        std::vector<Trigger> all;
        for (size_t i = 0; i < rules.size(); ++i) {
            const Interest bit = Interest{1} << i % kRuleBits;
            always |= rules[i].triggers.empty() ? bit : 0;
            for (const std::string& literal : rules[i].triggers) {
                if (literal.empty())
                    always |= bit;
                else
                    all.push_back({literal, bit});
            }
        }
        prefilter.emplace(all);
    }
};

RuleList::RuleList(std::span<const LineRule> rules) : m_rules(rules), m_triggers(std::make_shared<Triggers>()) {}

std::vector<std::reference_wrapper<const LineRule>> RuleList::triggeredBy(std::string_view line) const {
    if (empty())
        return {};
    std::call_once(m_triggers->once, [&] { m_triggers->compile(m_rules); });
    const Interest bits = m_triggers->always | m_triggers->prefilter->interestIn(line);
    std::vector<std::reference_wrapper<const LineRule>> found;
    for (size_t first = 0; first < m_rules.size(); first += kRuleBits) {
        for (Interest left = bits; left != 0; left &= left - 1) {
            const size_t index = first + static_cast<size_t>(std::countr_zero(left));
            if (index < m_rules.size() && m_rules[index].isTriggeredBy(line))
                found.emplace_back(m_rules[index]);
        }
    }
    return found;
}

} // namespace flakescope
