#pragma once

// What the formats of most test runners share.

#include "formats/Format.h"

#include <span>

namespace flakescope {

using Triggers = std::span<const std::string_view>;

/// Keeps the current session, and passes on only the lines that the prefilter would.
class Runner : public Format {
public:
    /// `name` is a literal.
    Runner(EventWriter& events, std::string_view name, Triggers triggers)
        : Format(events), m_name(name), m_triggers(triggers) {}

    Claim read(Line& line) final;

protected:
    virtual Claim readLine(Line& line) = 0;
    virtual void prepare(Session& /*session*/) {}

    /// At the runner's header.
    Session& begin();
    /// The open session; without one, that of an excerpt.
    Session& session();
    /// Open or not; null before the first.
    Session* latest() const { return m_session; }
    bool isOpen() const { return m_session && m_session->isOpen(); }

private:
    std::string_view m_name;
    Triggers m_triggers;
    Session* m_session = nullptr;
    bool m_wantsNext = false;
};

/// A runner whose tests are processes, and whose result on one can be followed by its output.
class OuterRunner : public Runner {
public:
    using Runner::Runner;

    void readUnclaimed(const Line& line) override;
    void finish() override { settle(kLastLine - 1); }

protected:
    void prepare(Session& session) override { session.wrapsOthers = true; }
    /// Holds a result of the latest session until settle(). Without a first line, its output is what follows.
    void defer(OuterTest test);
    /// The held result's output ends at `lastLine`.
    void settle(LineNumber lastLine);
    /// Whether the next lines may explain the held result.
    bool wantsOutput() const { return m_outputLeft > 0; }

private:
    std::optional<OuterTest> m_held;
    std::string m_heldName;
    Session* m_heldSession = nullptr;
    int m_outputLeft = 0;
};

/// The 3 of "3 passed", for the label " passed"; 0 if there is none.
uint32_t countBefore(std::string_view text, std::string_view label);
/// The 3 of "Errors: 3", for the label "Errors: "; 0 if there is none.
uint32_t countAfter(std::string_view text, std::string_view label);
/// What is left of `total`, or 0.
constexpr uint32_t remainderOf(uint32_t total, uint32_t others) {
    return total > others ? total - others : 0;
}

} // namespace flakescope
