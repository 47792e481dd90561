#include "formats/Grammar.h"

#include "formats/data/RuleFormats.h"

#include <algorithm>

namespace flakescope {

Grammar::SortedRules::SortedRules(const std::vector<LineRule>& rules) {
    for (const LineRule& rule : rules)
        listFor(rule).push_back(rule);
    std::ranges::stable_sort(errors, {}, &LineRule::isGeneric);
    // What a process says of itself comes first, since a shell's description of a signal can be part of it.
    std::ranges::stable_sort(notices, {}, [](const LineRule& rule) {
        return std::pair(std::min(distanceOf(rule.origin), distanceOf(Origin::Parent)), rule.isGeneric);
    });
}

std::vector<LineRule>& Grammar::SortedRules::listFor(const LineRule& rule) {
    switch (rule.meaning) {
    case Meaning::Facet:
        return facets;
    case Meaning::Test:
        return tests;
    case Meaning::Frame:
        return frames;
    case Meaning::Mark:
        return marks;
    case Meaning::Error:
        return errors;
    default:
        return rule.scope == Scope::Command ? notices : jobNotices;
    }
}

Grammar::Grammar(Rules rules)
    : m_rules(std::move(rules)), m_users(m_rules.lines), m_errorRules(listErrorRules()), m_formats(listFormats()),
      m_prefilter(collectTriggers()) {}

const Grammar::SortedRules& Grammar::builtIn() {
    static const SortedRules rules(builtInLineRules());
    return rules;
}

std::vector<LineRule> Grammar::listErrorRules() const {
    std::vector<LineRule> rules = m_users.errors;
    rules.insert(rules.end(), builtIn().errors.begin(), builtIn().errors.end());
    return rules;
}

std::vector<Grammar::Entry> Grammar::listFormats() const {
    std::vector<Entry> formats;
    using Maker = std::unique_ptr<Format> (*)(EventWriter&, const RuleList&);
    const auto addRules = [&](Stage stage, std::span<const LineRule> listed, Maker make) {
        if (const RuleList rules(listed); !rules.empty())
            formats.push_back({{stage, {}, [=](EventWriter& events) { return make(events, rules); }}, rules});
    };
    addRules(Stage::UsersRules, m_users.facets, makeFacetFormat);
    addRules(Stage::UsersRules, m_users.marks, makeMarkFormat);
    addRules(Stage::UsersRules, m_users.jobNotices, makeNoticeFormat);
    addRules(Stage::UsersRules, m_users.notices, makeNoticeFormat);
    addRules(Stage::UsersRules, m_users.errors, makeErrorFormat);
    addRules(Stage::UsersRules, m_users.tests, makeTestFormat);
    addRules(Stage::Trial, builtIn().marks, makeMarkFormat);
    addRules(Stage::Trial, builtIn().jobNotices, makeNoticeFormat);
    addRules(Stage::Errors, builtIn().errors, makeErrorFormat);
    addRules(Stage::Notices, builtIn().notices, makeNoticeFormat);
    addRules(Stage::Environment, builtIn().facets, makeFacetFormat);
    for (const Profile& profile : allProfiles()) {
        if (profile.makeFormat)
            formats.push_back({profile});
    }
    addRules(Stage::Runner, builtIn().tests, makeTestFormat);
    std::ranges::stable_sort(formats, {},
                             [](const Entry& one) { return std::ranges::find(kStages, one.profile.stage); });
    return formats;
}

std::vector<Trigger> Grammar::collectTriggers() {
    std::vector<Trigger> triggers;
    for (size_t i = 0; i < m_formats.size(); ++i) {
        const Interest bits = formatBits().of(i);
        for (const std::string_view literal : m_formats[i].profile.triggers)
            triggers.push_back({std::string(literal), bits});
        for (const LineRule& rule : m_formats[i].rules) {
            if (rule.isNearEnd)
                continue;
            const bool areDerived = rule.triggers.empty(); // and then in lower case
            const std::vector<std::string> literals = areDerived ? rule.pattern.literals() : rule.triggers;
            if (literals.empty() || std::ranges::any_of(literals, &std::string::empty)) {
                m_untriggered |= bits;
                continue;
            }
            for (const std::string& literal : literals)
                triggers.push_back({literal, bits, areDerived});
        }
    }
    return triggers;
}

std::unique_ptr<Format> Grammar::makeFormat(size_t index, EventWriter& events) const {
    return m_formats[index].profile.makeFormat(events);
}

} // namespace flakescope
