#pragma once

#include "formats/Profile.h"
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
    const Prefilter& prefilter() const { return m_prefilter; }
    /// The formats that must see every line.
    Interest untriggered() const { return m_untriggered; }

    /// In the order in which they are offered a line.
    size_t formatCount() const { return m_formats.size(); }
    std::unique_ptr<Format> makeFormat(size_t index, EventWriter& events) const;
    /// How many formats in a row share a bit of an Interest. A format tolerates lines that are not its own, so there
    /// can be any number of them.
    size_t formatsPerBit() const;

private:
    /// Line rules, by the format that reads them.
    struct SortedRules {
        explicit SortedRules(const std::vector<LineRule>& rules);

        std::vector<LineRule> facets;
        std::vector<LineRule> notices;
        std::vector<LineRule> tests;
        std::vector<LineRule> frames;
    };

    struct Entry {
        Profile profile;
        std::span<const LineRule> rules;
    };

    std::vector<Entry> listFormats() const;
    std::vector<Trigger> collectTriggers();

    Rules m_rules;
    SortedRules m_users;
    std::vector<Entry> m_formats;
    Interest m_untriggered = 0;
    Prefilter m_prefilter;
};

} // namespace flakescope
