#pragma once

// A run without a bug says that it is gone only if the run got as far as the bug.

#include "snapshot/Snapshot.h"

#include <set>

namespace flakescope {

/// Why a run says nothing about a bug.
enum class Shortfall : uint8_t {
    TimedOut,
    Crashed, ///< of something else
    Incomplete,
    FailedEarly, ///< with no test run, as a program does that cannot start
    NoResult,    ///< it shows no tests or no exit status, where the other runs do
    TestNotRun,
    TestErrored,
    OtherProgram,
};

/// Where a bug occurred, and so how far a run must get.
struct BugScope {
    std::vector<TestName> tests;         ///< as the side that is judged names them; those that it has
    bool isOnlyInTests = false;          ///< else a run must come to its end
    bool isOnlyInSessions = false;       ///< all its runs had a test runner
    std::set<std::string_view> programs; ///< that its runs ran; an empty name is an unknown one
};

/// The counted runs of one side that do not have a bug.
struct Exposure {
    uint32_t clean = 0; ///< those that got as far
    std::map<Shortfall, uint32_t> shortfalls;
    std::string newProgram; ///< one that clean runs ran in place of the bug's own, and that no earlier run did
};

/// One side of a comparison, indexed to tell how far each of its runs got.
class ExposureIndex {
public:
    /// `earlier` shows what a good run looks like, and may be `side`. Only `tests` can be asked about. Both snapshots
    /// must outlive it.
    ExposureIndex(const Snapshot& side, const Snapshot& earlier, const std::vector<TestName>& tests);

    /// `hits` are left out.
    Exposure exposureTo(const BugScope& scope, const std::vector<RunLine>& hits) const;
    /// Empty if the run does not say.
    std::string_view programOf(RunId run) const { return m_programs[run.value()]; }

private:
    struct Attempt {
        RunId run;
        Status status;
    };

    std::optional<Shortfall> shortfallOfRun(const AnalysedRun& run, bool needsSession) const;
    std::optional<Shortfall> shortfallInTests(const AnalysedRun& run, std::optional<Status> furthest) const;

    const Snapshot& m_side;
    std::vector<std::string_view> m_programs;                      ///< by RunId
    std::unordered_map<uint32_t, std::vector<Attempt>> m_attempts; ///< by TestName::index()
    std::set<std::string_view> m_earlierPrograms;
    std::set<std::string_view> m_ownPrograms;
    bool m_passesAreCounted = false; ///< the earlier logs say how many tests passed
    bool m_silenceIsAPass = false;   ///< the earlier logs do not say that a run passed
};

} // namespace flakescope
