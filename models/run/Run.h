#pragma once

#include "run/Artifact.h"
#include "run/Facets.h"
#include "run/Incident.h"
#include "run/TestResults.h"
#include "run/Time.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace flakescope {

enum class Outcome : uint8_t { Crashed, TimedOut, Failed, Incomplete, Passed, Unknown };
/// A run has the first of these that applies.
inline constexpr std::array<Outcome, 6> kOutcomes{Outcome::Crashed,    Outcome::TimedOut, Outcome::Failed,
                                                  Outcome::Incomplete, Outcome::Passed,   Outcome::Unknown};

/// As in JSON: "timed_out".
std::string_view nameOf(Outcome outcome);
/// For people: "timed out".
std::string_view wordFor(Outcome outcome);
/// Whether a run to which both apply has `one`.
constexpr bool takesPrecedence(Outcome one, Outcome other) {
    return std::find(kOutcomes.begin(), kOutcomes.end(), one) < std::find(kOutcomes.begin(), kOutcomes.end(), other);
}
constexpr bool endedAbruptly(Outcome outcome) {
    return outcome == Outcome::Crashed || outcome == Outcome::TimedOut;
}
constexpr bool isTrouble(Outcome outcome) {
    return endedAbruptly(outcome) || outcome == Outcome::Failed;
}

/// What an incident makes of its run; nothing, for a finding.
std::optional<Outcome> outcomeOf(IncidentKind kind);

struct Counts {
    uint32_t passed = 0;
    uint32_t failed = 0;
    uint32_t error = 0;
    uint32_t skipped = 0;

    void add(Status status);
    Counts& operator+=(const Counts& other);
    bool operator==(const Counts&) const = default;
};

/// One start of a test runner.
struct SessionInfo {
    std::string_view runner; ///< a string literal
    LineNumber line = 0;
    bool finished = false;
    bool namesPasses = true; ///< false where a pass is only a dot, or part of a total
    bool parallel = false;   ///< its tests ran in several processes
    ArtifactId artifact;
    bool isReportFile = false; ///< it was read from a file of results, and not from console output

    Location location() const { return {artifact, line}; }
};

/// What the artifacts of one CI job or trial say together. It does not depend on any other run.
struct Run {
    std::vector<std::shared_ptr<const Artifact>> artifacts; ///< the main one first; none for pasted text
    std::shared_ptr<const NamePool> names;                  ///< keeps every TestName in here valid
    LineNumber firstLine = 1;                               ///< these two narrow the log when it is split by session
    LineNumber lastLine = kLastLine;

    Outcome outcome = Outcome::Unknown;
    Location outcomeAt;      ///< what best shows the outcome
    bool isCutShort = false; ///< its header promises an exit status, which is missing, so it might yet have crashed
    bool reportsNamePasses = false; ///< the log does not name its passing tests, but its reports name them all
    Counts counts;
    std::vector<SessionInfo> sessions;     ///< by location
    TestResults results;                   ///< by location
    std::vector<Incident> incidents;       ///< by location
    std::vector<TestName> retried;         ///< failed, then passed
    std::vector<std::string_view> formats; ///< string literals
    std::vector<QuotedLine> lastLines;     ///< of a log that has no outcome
    std::string command;
    Facets loggedFacets;
    std::optional<Timestamp> loggedStart;
    std::optional<Duration> duration;

    /// The first of the kind that is listed first.
    std::optional<uint32_t> mainIncident() const;
    /// Those that stand in the main artifact.
    TestResults::Range mainResults() const;
    /// Whether its main artifact is a report file rather than a log.
    bool isReport() const {
        return !sessions.empty() && sessions[0].isReportFile && sessions[0].artifact == kMainArtifact;
    }
    /// Whether it is one of several sessions that a log was split into.
    bool isSplitOff() const { return firstLine != 1 || lastLine != kLastLine; }
    /// Empty without a session.
    std::string_view firstRunner() const { return sessions.empty() ? std::string_view() : sessions[0].runner; }
    bool logNamesPasses() const { return std::ranges::all_of(sessions, &SessionInfo::namesPasses); }
};

} // namespace flakescope
