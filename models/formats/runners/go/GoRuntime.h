#pragma once

#include "formats/Format.h"

namespace flakescope {

/// Reads what Go's runtime prints: panics, fatal errors, the timeout of a test binary and data races, with their
/// stacks.
class GoRuntime {
public:
    explicit GoRuntime(EventWriter& events) : m_events(events) {}

    /// Whether the line is part of a report. `failedTest` is the test whose failure was printed just before.
    bool read(const Line& line, std::string_view failedTest);
    bool isOpen() const { return m_patience > 0; }
    void close();

private:
    bool readHeader(const Line& line, std::string_view failedTest);
    bool readBody(const Line& line);
    void announce();
    void addFrame(const Match& place, LineNumber line);
    void blame(std::string_view function);

    EventWriter& m_events;
    Incident m_header; ///< words that are a death only if a goroutine follows
    Report* m_report = nullptr;
    Stack* m_stack = nullptr;
    std::string m_function; ///< whose place is on the next line
    int m_patience = 0;     ///< lines
    bool m_isTimeout = false;
};

} // namespace flakescope
