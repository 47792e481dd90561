// The one place that decides whether two announcements are one death.

#include "formats/Death.h"

#include <algorithm>

namespace flakescope {
namespace {

/// How many lines may stand between two reports from inside one process.
constexpr LineNumber kNear = 60;
/// How many earlier deaths are considered: more than a job has ranks that die together.
constexpr size_t kRecent = 1024;

class Comparison {
public:
    Comparison(const Announcement& said, const Death& death, LineNumber line, LineNumber lastSession)
        : m_said(said), m_death(death), m_distance(line - std::min(line, death.lastLine)),
          m_newSession(lastSession > death.incident.line) {}

    bool samePid() const {
        return !m_said.pid.empty() && m_said.pid == m_death.pid &&
               (m_said.host.empty() || m_death.host.empty() || m_said.host == m_death.host);
    }

    bool isSameDeath() const {
        // A process that survived one report makes another.
        if ((m_death.proof == Proof::Survivable && m_death.wasToldBy(m_said.reporter)) ||
            (m_death.proof == Proof::Handled && m_death.isFallout))
            return false;
        // In containers every trial has the same PID, so a PID only counts until the process is known to be gone.
        if (samePid() && !m_newSession && (m_said.witness >= Witness::Launcher || m_death.outermost < Witness::Parent))
            return true;
        if (m_said.witness == Witness::ExitCode)
            return !m_newSession || !m_death.stream->session || !m_death.stream->session->isOpen() ||
                   m_death.session == m_death.stream->session;
        if (m_newSession || m_death.wasToldBy(m_said.reporter))
            return false;
        switch (m_said.witness) {
        case Witness::Runtime:
            return isFreshFromInside() && (m_death.outermost == Witness::Runtime ||
                                           (m_death.innermost == Witness::Handler && m_distance <= 10 && sameSignal()));
        case Witness::Handler:
            return isFreshFromInside() && m_death.proof != Proof::Survivable;
        case Witness::Parent:
            return m_death.wasOutlived() ? wasPrintedEarly() : signalsAgree();
        default:
            return signalsAgree() && (m_said.host.empty() || m_death.host.empty() || sameMachine()) && !pidsDiffer();
        }
    }

private:
    bool pidsDiffer() const { return !m_said.pid.empty() && !m_death.pid.empty() && !samePid(); }
    bool sameSignal() const { return m_said.signal == m_death.incident.signal; }

    /// One may have its domain, and the other not.
    bool sameMachine() const { return m_said.host.starts_with(m_death.host) || m_death.host.starts_with(m_said.host); }

    bool isFreshFromInside() const {
        return !m_death.wasOutlived() && m_death.outermost < Witness::Parent && m_distance <= kNear && !pidsDiffer();
    }

    /// A handler often aborts, and a frozen process is killed, so the outside sees another signal than the first.
    bool signalsAgree() const {
        if (!m_said.signal || !m_death.incident.signal || sameSignal())
            return true;
        return m_said.signal == Signal::Abrt || m_said.signal == Signal::Kill ||
               (m_distance <= kNear && m_death.outermost < Witness::Parent);
    }

    /// stdout and stderr are buffered apart, so a report can come before the last lines of its own process.
    /// Had a second death followed, the same handler would have reported that too.
    bool wasPrintedEarly() const {
        if (m_death.outermost >= Witness::Parent || !sameSignal() || pidsDiffer() || m_distance > kNear)
            return false;
        return !m_death.session || !m_death.row || !isBad(m_death.session->results()[*m_death.row].status);
    }

    const Announcement& m_said;
    const Death& m_death;
    LineNumber m_distance;
    bool m_newSession;
};

} // namespace

void Death::moveTo(Session* other) {
    if (session != other)
        row = previousRow = std::nullopt;
    session = other;
}

bool Death::wasToldBy(std::string_view reporter) const {
    return std::ranges::find(reporters, reporter) != reporters.end();
}

Death* findSameDeath(std::deque<Death>& deaths, const Announcement& announcement, const Stream* stream,
                     bool isMainStream, LineNumber line, LineNumber lastSession) {
    // What a process says of itself continues the oldest report that is still open; others speak of the latest.
    const bool fromInside = announcement.witness <= Witness::Handler;
    Death* found = nullptr;
    for (size_t age = 0; age < std::min(deaths.size(), kRecent); ++age) {
        Death& death = deaths[deaths.size() - 1 - age];
        const bool inReach =
            death.stream == stream || (!fromInside && (isMainStream || announcement.witness > Witness::Parent));
        const Comparison comparison(announcement, death, line, lastSession);
        if (!inReach || !comparison.isSameDeath())
            continue;
        if (comparison.samePid())
            return &death;
        if (!found || fromInside)
            found = &death;
    }
    return found;
}

} // namespace flakescope
