#pragma once

#include "formats/Record.h"

#include <functional>

namespace flakescope {

/// A test of a runner that starts other programs, which may be runners themselves.
struct OuterTest {
    std::string_view name;
    Status status = Status::Passed;
    LineNumber line = 0; ///< of the verdict
    std::optional<Duration> duration;
    std::optional<Signal> signal; ///< for Status::Crashed
    Incident details;             ///< of a failure
    // Where its output is.
    Stream* stream = nullptr;
    LineNumber firstLine = 0;
    LineNumber lastLine = 0;
};

/// Takes what the formats saw in one log, and keeps it in a Record. It alone decides that several announcements are
/// one death and which test was under way. References that it returns stay valid.
class Assembler {
public:
    using LookBack = std::function<std::vector<QuotedLine>(LineNumber after)>;

    Assembler(NameCache& names, LookBack lookBack);

    /// Null past the limit on streams.
    Stream* streamTagged(std::string_view tag);
    void moveTo(const Line& line, Stream& stream) {
        m_cursor.line = line;
        m_cursor.stream = &stream;
    }
    Stream& stream() const { return *m_cursor.stream; }
    Budget& budget() { return m_cursor.budget; }
    Record& record() { return m_record; }
    TestName testNamed(std::string_view name) const { return m_cursor.names->intern(name); }
    /// The lines just before this one, in its stream.
    std::vector<QuotedLine> linesBefore() const { return m_lookBack(0); }

    Session& beginSession(std::string_view runner);
    /// For a runner that shows itself only now, so that a death just before may be its own.
    Session& beginLateSession(std::string_view runner);
    /// Inner tests, where the log shows them, replace their outer one.
    void finishOuterTest(Session& session, OuterTest test);

    /// Returns the death that this is, for the format to add stacks to.
    Death& announce(const Announcement& announcement);
    /// For a runner that says only in its closing report, at `line`, that a test's process died. That may be news.
    void confirmDeath(Session& session, const Announcement& announcement, LineNumber line);
    /// For a report that the process survives.
    Death& reportFinding(std::string_view reporter, std::string_view message, bool mayBeFatal);
    Death& reportTimeout(std::string_view reporter, std::string_view message);
    /// Somebody outside asked the run to stop; what dies next did not crash.
    void reportStop();
    /// A code that stands for a signal is also a death.
    void reportExit(std::string_view reporter, int64_t code, std::string_view message);
    void reportVerdict(Outcome outcome);
    void reportException(LoggedException exception);
    /// Frames without a header, which a death that is announced right afterwards takes as its own.
    void reportLooseStack(Stack stack);
    void reportFacet(std::string_view name, std::string_view value, Trust trust);
    /// `name` is a literal.
    void recognise(std::string_view name);

    /// While set, what is read was captured from a test and is being shown by its runner.
    void setCaptured(bool captured) { m_captured = captured; }
    /// Whether nothing was announced and no test moved since `death`'s last report.
    bool isLatestNews(const Death& death) const;

private:
    Death describeMoment(IncidentKind kind) const;
    Death& addDeath(const Announcement& announcement);
    void addContext(Death& death);
    bool isFallout(const Announcement& announcement) const;
    std::vector<Session*> sessionsIn(const OuterTest& test);
    void settleOuterDeath(Session& session, const OuterTest& test, Session* inner);

    Cursor m_cursor;
    LookBack m_lookBack;
    Record m_record;
    Stream m_mainStream;
    std::map<std::string, Stream, std::less<>> m_streams;
    std::map<std::string, std::vector<Session*>, std::less<>> m_innerOf; ///< by outer test, for its next attempt
    std::optional<Session> m_spareSession;                               ///< these three take what is not kept
    Death m_spareDeath;
    Death m_spareTimeout;
    Stack m_looseStack;
    LineNumber m_lastSessionLine = 0;
    LineNumber m_lastNewsLine = 0;
    LineNumber m_stopLine = 0;
    bool m_captured = false;
};

} // namespace flakescope
