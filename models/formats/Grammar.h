#pragma once

#include "formats/FormatBits.h"
#include "formats/Profile.h"
#include "formats/data/RuleList.h"
#include "input/Prefilter.h"
#include "rules/Rules.h"

#include <span>

namespace flakescope {

/// The tools' formats and the user's rules, with their triggers compiled. Immutable, and shared by all threads.
class Grammar {
public:
    explicit Grammar(Rules rules);
    Grammar(const Grammar&) = delete;
    Grammar& operator=(const Grammar&) = delete;

    const Rules& rules() const { return m_rules; }
    std::span<const LineRule> usersFrames() const { return m_users.frames; }
    /// The user's, and then the built-in ones.
    const RuleList& errorRules() const { return m_errorList; }
    const Prefilter& prefilter() const { return m_prefilter; }
    /// The formats that must see every line.
    Interest untriggered() const { return m_untriggered; }

    /// In the order in which they are offered a line.
    size_t formatCount() const { return m_formats.size(); }
    std::unique_ptr<Format> makeFormat(size_t index, EventWriter& events) const;
    FormatBits formatBits() const { return FormatBits(m_formats.size()); }

private:
    /// Line rules, by the format that reads them.
    struct SortedRules {
        explicit SortedRules(const std::vector<LineRule>& rules);
        std::vector<LineRule>& listFor(const LineRule& rule);

        std::vector<LineRule> facets;
        std::vector<LineRule> notices;
        std::vector<LineRule> jobNotices; ///< those of a step or a job
        std::vector<LineRule> marks;
        std::vector<LineRule> errors;
        std::vector<LineRule> tests;
        std::vector<LineRule> frames;
    };

    struct Entry {
        Profile profile;
        RuleList rules;
    };

    static const SortedRules& builtIn();
    std::vector<LineRule> listErrorRules() const;
    std::vector<Entry> listFormats() const;
    std::vector<Trigger> collectTriggers();

    Rules m_rules;
    SortedRules m_users;
    std::vector<LineRule> m_errorRules;
    RuleList m_errorList{m_errorRules};
    std::vector<Entry> m_formats;
    Interest m_untriggered = 0;
    Prefilter m_prefilter;
};

} // namespace flakescope
