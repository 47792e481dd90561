#pragma once

#include "assemble/LogParser.h"
#include "trials/TrialLog.h"

namespace flakescope {

/// Reads the logs of a folder's trials one by one, as they end. It goes by the folder's own rules file too.
class TrialReader {
public:
    /// Throws RulesError.
    explicit TrialReader(const std::string& folder);

    /// A log that cannot be read gives a run of unknown outcome.
    Run read(const std::string& log);
    /// As endingOf(), but also of a log that has since been compressed or saved in another encoding.
    static TrialEnding readEnding(const std::string& log);
    const Rules& rules() const { return m_rules; }

private:
    Rules m_rules;
    Grammar m_grammar;
    LogParser m_parser;
};

} // namespace flakescope
