#pragma once

#include "experiments/Bugs.h"
#include "experiments/Progress.h"
#include "report/Document.h"
#include "trials/TrialLog.h"

namespace flakescope {

class JsonPage;

struct NextTrial {
    TrialSpec spec; ///< its facets must say all that learn() needs to know of the choice
    /// If not empty, it is no trial but prepares for some, as a build does: it is not counted, its log has this name in
    /// the folder's stateFolder(), and prepared() is told how it ended.
    std::string preparation;
};

struct TrialResult {
    std::string log;
    TrialEnding ending;
    Run run;                 ///< with its facets in `loggedFacets`
    std::vector<BugId> bugs; ///< see Bugs::of()
    bool isLost = false;     ///< it was interrupted or its machine went away, so it is neither a hit nor a miss

    bool has(BugId bug) const { return std::ranges::find(bugs, bug) != bugs.end(); }
    /// Empty if the log does not have it.
    std::string facet(std::string_view name) const {
        const auto found = run.loggedFacets.find(name);
        return found == run.loggedFacets.end() ? std::string() : found->second;
    }
};

/// Chooses each trial from the results so far. The folder's logs are its whole state: when it goes on after a stop, it
/// first learns those, which it has not asked for. Its functions may throw TrialError.
class Experiment {
public:
    Experiment() = default;
    Experiment(const Experiment&) = delete;
    Experiment& operator=(const Experiment&) = delete;
    virtual ~Experiment() = default;

    /// It is asked while earlier trials still run. Nothing means "wait for those", or "done" if none is running.
    virtual std::optional<NextTrial> next() = 0;
    /// Once for each trial that was started.
    virtual void learn(const TrialResult& result) = 0;
    virtual void prepared(const std::string& /*preparation*/, const TrialEnding& /*ending*/) {}

    /// What counts as a hit, once that is known.
    virtual std::optional<BugId> bug() const = 0;
    virtual Progress progress() const = 0;
    /// These two give the answer as it stands, which may be "inconclusive".
    virtual Document document() const = 0;
    /// `schema`, `runs` and `group` are there already.
    virtual void addTo(JsonPage& json) const = 0;
};

} // namespace flakescope
