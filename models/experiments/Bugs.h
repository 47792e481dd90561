#pragma once

#include "grouping/Grouping.h"

#include <unordered_map>

namespace flakescope {

/// A group as an experiment knows it. It stays the same while more trials come in, which a GroupId does not.
using BugId = Index<struct BugTag>;

/// Said of a --group that never showed in trials without stacks, where a silent crash has another id.
constexpr const char* kIdMayNeedStacks =
    " If its id is from trials with --stacks, give --stacks here too, with a new folder.";

/// The groups that an experiment has met, formed as a report forms them.
class Bugs {
public:
    /// `rules` must outlive it.
    explicit Bugs(const Rules& rules) : m_rules(rules), m_judge(rules.frames) {}

    /// One for each of the run's incidents. A bad run without any has kUnexplained.
    std::vector<BugId> of(const Run& run);
    /// Bugs are numbered from 0, in the order in which they were met.
    size_t count() const { return m_firstExamples.size() + 1; }

    /// Of a bad run that says nothing but its exit status.
    static constexpr BugId kUnexplained{};
    /// Empty for kUnexplained.
    std::string idOf(BugId bug) const;
    std::string titleOf(BugId bug) const;
    IncidentKind kindOf(BugId bug) const;
    /// Nothing, while no trial has shown a group that answers to the id.
    std::optional<BugId> withId(std::string_view id) const;

private:
    GroupId groupOfExample(size_t example) const { return m_grouping.groupOf({RunId(example), 0}); }
    const Group& groupOf(BugId bug) const { return m_grouping[groupOfExample(m_firstExamples[bug.value() - 1])]; }
    std::optional<BugId> bugOf(GroupId group) const;

    const Rules& m_rules;
    FrameJudge m_judge;
    std::vector<AnalysedRun> m_examples; ///< one for each fingerprint, with just its incident
    std::unordered_map<std::string, size_t> m_examplesByKey;
    std::vector<BugId> m_bugsOfExamples;
    std::vector<size_t> m_firstExamples; ///< by bug, from the second on
    Grouping m_grouping;
};

} // namespace flakescope
