#pragma once

// Text in, runs out: an EventReader has the formats write their events, and the passes draw the conclusions.

#include "formats/EventReader.h"

namespace flakescope {

struct AssembledLog {
    std::vector<Run> runs; ///< without artifacts
    LineNumber lineCount = 0;
    std::vector<Landmark> landmarks;
    std::vector<std::string> problems;
};

/// Reads logs, one after another, on one thread.
class LogParser {
public:
    LogParser(const Grammar& grammar, std::shared_ptr<NamePool> names, ParseOptions options = {});

    /// A log that breaks off gives what came before, and a problem.
    AssembledLog parse(TextStream& text);
    AssembledLog parse(std::string_view bytes);

private:
    bool m_splitsSessions;
    const RuleList& m_errorRules;
    NameCache m_names;
    EventReader m_reader;
};

} // namespace flakescope
