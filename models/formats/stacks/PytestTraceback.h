#pragma once

#include "formats/stacks/ExceptionText.h"

namespace flakescope {

/// Reads the body of one of pytest's failure sections, in the long, short and native styles.
class PytestTraceback {
public:
    explicit PytestTraceback(Budget& budget) : m_budget(budget), m_native(budget), m_quoted(budget) {}

    /// Whether the line is surely pytest's rendering (source, values, "E" lines), and so no output of a process.
    bool read(const Line& line);
    /// Starts afresh.
    Incident take();

private:
    struct Link {
        Stack stack;
        std::string headline;
    };

    void readErrorLine(const Line& line);
    bool readPlace(const Line& line);

    Budget& m_budget;
    ExceptionText m_native;
    ExceptionText m_quoted;       ///< an exception inside the "E" lines, as from py4j
    std::vector<Link> m_links{1}; ///< as printed: the root cause first
    std::string m_function;       ///< of the source being shown
    Incident m_text;
    std::string m_otherText;
};

} // namespace flakescope
