#include "formats/data/RuleFormats.h"

namespace flakescope {
namespace {

class TestLines final : public Format {
public:
    TestLines(EventWriter& events, const RuleList& rules) : Format(events), m_rules(rules) {}

    Claim read(Line& line) override {
        for (const LineRule& rule : m_rules) {
            const Match match = rule.match(line.text);
            if (!match)
                continue;
            Session*& session = m_sessions[before(rule.reporter, ": ")];
            if (!session)
                session = &events().beginSession(before(rule.reporter, ": "));
            if (rule.status == Status::Unfinished)
                session->start(match.named("test"));
            else
                session->finish(match.named("test"), rule.status);
            if (isBad(rule.status)) {
                Incident details;
                details.addToMessage(match.named("message"));
                session->explain(match.named("test"), std::move(details), rule.status);
            }
            return Claim::Done;
        }
        return Claim::NotMine;
    }

    /// Rules have no way to mark a summary, so a session is over when no test is left running.
    void finish() override {
        for (const auto& [tool, session] : m_sessions) {
            if (!session->running())
                session->end();
        }
    }

private:
    const RuleList& m_rules;
    std::map<std::string_view, Session*> m_sessions; ///< by tool
};

} // namespace

std::unique_ptr<Format> makeTestFormat(EventWriter& events, const RuleList& rules) {
    return std::make_unique<TestLines>(events, rules);
}

} // namespace flakescope
