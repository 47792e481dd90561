#pragma once

#include <string>
#include <string_view>

namespace flakescope {

/// Joins the lines that GitLab has split, before the scan for triggers, since the split can fall inside one.
/// A line that continues another is left blank, so that every line keeps its number.
class ContinuedLines {
public:
    /// Takes whole lines and returns whole lines. It holds back the last, which the next call may continue.
    /// The result is valid until the next call.
    std::string_view join(std::string_view lines);
    /// What was held back.
    std::string_view finish();
    size_t linesHeld() const { return m_lineFeeds; }

private:
    void add(std::string_view lines);
    bool canContinue() const;
    void closeLine();

    std::string m_text;     ///< whole lines, then the open one without its line feed
    size_t m_openStart = 0; ///< in m_text
    size_t m_lineFeeds = 0; ///< that are due after the open line
};

} // namespace flakescope
