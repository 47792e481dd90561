#pragma once

// From the rules for errors and a log's lines to what the lines say.

#include "formats/data/RuleFormats.h"
#include "rules/LevelTags.h"

#include <optional>

namespace flakescope {

/// Which rules apply: the scan passes over those that are only for the last lines of a command.
enum class Reach : uint8_t { Scan, All };

/// The first that matches, or null.
const LineRule* errorRuleFor(const RuleList& rules, std::string_view line, Reach reach = Reach::All);

/// `rule` matches `line`.
LoggedError errorOf(const LineRule& rule, std::string_view line, LineNumber number);

/// The errors among lines that are next to each other.
std::vector<LoggedError> errorsIn(const RuleList& rules, std::span<const QuotedLine> lines);

/// Gives an error the kind that its text shows, if that lies deeper than the kind it has: a download that fails for
/// the network is a network error, whichever tool gave up over it.
void findDeeperKind(const RuleList& rules, Incident& error);

/// The lines after an error's first that belong to it.
class ErrorBody {
public:
    /// Nothing if the rule's errors have one line.
    static std::optional<ErrorBody> after(const LineRule& rule, std::string_view line, LineNumber number);
    /// Returns whether the line is part of it.
    bool extend(Incident& error, std::string_view line, LineNumber number);

private:
    Body m_body = Body::Nothing;
    size_t m_indent = 0;
    LineNumber m_lastLine = 0;
    int m_lines = 0;
    bool m_wantsCause = false;
};

} // namespace flakescope
