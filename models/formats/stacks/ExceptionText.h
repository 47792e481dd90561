#pragma once

#include "formats/Budget.h"
#include "input/Line.h"

namespace flakescope {

/// Reads an exception as Python or the JVM prints it, with its whole chain: "Caused by", "The above exception was the
/// direct cause", exception groups, and a Python traceback inside a JVM exception.
class ExceptionText {
public:
    explicit ExceptionText(Budget& budget) : m_budget(budget) {}

    /// Whether the line is a header, frame, source line or headline. If not, it may still be part of the message.
    bool read(const Line& line);
    /// read(), and what is left is message.
    void readAll(const Line& line);
    void addMessage(std::string_view text);

    bool isEmpty() const { return m_links.empty(); }
    /// Whether `text` starts a traceback that is not chained to what was read.
    bool isAnotherException(std::string_view text) const;
    /// The message, cause and stacks. Starts afresh.
    Incident take();

    static bool isJvmHeadline(std::string_view text);

private:
    enum class Relation : uint8_t {
        Cause,    ///< of the link before it
        Context,  ///< merely under way at the time, suppressed, or one of a group
        Embedded, ///< a Python traceback in the message of the JVM exception before it
    };

    struct Link {
        std::string headline;
        Stack stack;
        Relation relation = Relation::Cause;
        bool isPython = false;
    };

    bool readPython(std::string_view text, const Line& line);
    bool readJvm(std::string_view text, const Line& line);
    void addLink(size_t position, Relation relation, bool isPython);
    void setHeadline(std::string_view text);

    Budget& m_budget;
    std::vector<Link> m_links; ///< outermost first
    size_t m_current = 0;
    size_t m_lastJvm = SIZE_MAX;
    std::optional<Relation> m_nextWraps; ///< set by Python's sentence between two tracebacks
    bool m_inGroup = false;
    Incident m_text;
};

/// "KeyError" of "KeyError: 'a'"; empty if the headline names no type.
std::string_view exceptionType(std::string_view headline);

} // namespace flakescope
