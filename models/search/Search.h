#pragma once

#include "search/LogText.h"
#include "snapshot/Collection.h"

namespace flakescope {

/// What to look for in a line, as it is shown: without colour codes.
class Query {
public:
    enum class Syntax : uint8_t { Plain, Re2 };

    /// Case matters only if the text has a capital letter.
    Query(std::string text, Syntax syntax);

    bool isEmpty() const { return m_text.empty(); }
    std::optional<std::string> error() const { return m_pattern.error(); }
    const Pattern& pattern() const { return m_pattern; }
    const std::string& text() const { return m_text; }
    Syntax syntax() const { return m_syntax; }
    bool ignoresCase() const;

private:
    std::string m_text;
    Syntax m_syntax;
    Pattern m_pattern;
};

/// The lines that match, ascending.
std::vector<LineNumber> searchLog(const LogText& log, const Query& query, const std::stop_token& stop = {});

struct RunHits {
    RunId run;
    size_t count = 0; ///< of lines
    QuotedLine first;
};

/// Those of `runs` whose logs match, in the same order.
std::vector<RunHits> searchLogs(const Collection& collection, std::span<const RunId> runs, const Query& query,
                                const std::stop_token& stop = {});

} // namespace flakescope
