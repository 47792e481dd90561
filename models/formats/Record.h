#pragma once

#include "formats/Death.h"

namespace flakescope {

/// How well a log vouches for a facet's value. A higher one replaces a lower one; among equals the first stands,
/// except that a later installation replaces an earlier one.
enum class Trust : uint8_t { Hint, Stated, Installed, Listed };

struct FacetValue {
    LineNumber line;
    std::string name;
    std::string value;
    Trust trust;
};

/// A word on the log as a whole, from outside any runner.
struct LogVerdict {
    LineNumber line;
    Outcome outcome; ///< Passed for an exit status of 0, Failed, or Incomplete for a run that was stopped
};

struct Finding {
    Death report;
    bool mayBeFatal = false; ///< the tool can be told to end the process at its first report
};

/// One that was printed outside any runner's account of a failure.
struct LoggedException {
    Incident incident;
    LineNumber lastLine;
};

/// All that the formats reported about one log. Each list is in the order of the log.
struct Record {
    std::deque<Session> sessions;
    std::deque<Death> deaths;
    std::deque<Death> timeouts;
    std::deque<Finding> findings;
    std::vector<LoggedException> exceptions;
    std::vector<LogVerdict> verdicts;
    std::vector<FacetValue> facets;
    std::vector<std::string_view> formats;
    std::string command;
    std::optional<Timestamp> started;
    std::optional<Duration> duration;
    bool awaitsVerdict = false; ///< its header promises an exit status
    LineNumber lineCount = 0;
};

} // namespace flakescope
