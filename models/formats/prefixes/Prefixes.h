#pragma once

#include "input/Line.h"
#include "run/Time.h"
#include "text/Pattern.h"

#include <vector>

namespace flakescope {

/// Takes off what CI systems, launchers and pasting put before each line, however they are stacked, and keeps the
/// indentation behind it. What holds for a whole log (an indent, line numbers) is judged from its head.
class Prefixes {
public:
    /// `custom` must outlive this.
    Prefixes(std::string_view head, const std::vector<Pattern>& custom);

    /// Shortens line.text, and sets line.stream and line.stamp if the prefixes give them.
    void peel(Line& line) const;

    /// Whether the log is GitLab's, where a line can be continued on the next.
    bool splitsLines() const { return m_splitsLines; }
    /// What a line adds to the one before, if it continues that.
    static std::optional<std::string_view> continuation(std::string_view raw);

    std::optional<Timestamp> firstTime() const { return m_firstTime; }

private:
    bool peelOne(Line& line) const;
    bool peelAfterDigit(Line& line) const;
    bool peelCustom(Line& line) const;
    void judgePasting(const std::vector<std::string_view>& lines);
    void judgeGaps(const std::vector<std::string_view>& lines);

    const std::vector<Pattern>& m_custom;
    size_t m_outerIndent = 0; ///< before the prefixes
    size_t m_innerIndent = 0; ///< behind them
    size_t m_clockGap = 1;
    bool m_rankHasGap = true;
    bool m_quoted = false;
    bool m_numbered = false;
    bool m_hasJobAndStep = false;
    bool m_splitsLines = false;
    std::optional<Timestamp> m_firstTime;
};

} // namespace flakescope
