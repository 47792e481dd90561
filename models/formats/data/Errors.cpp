// Reads the lines that may say why a command failed, and the text that follows them.

#include "formats/data/RuleFormats.h"
#include "formats/errors/ErrorText.h"

namespace flakescope {
namespace {

class Errors final : public Format {
public:
    Errors(EventWriter& events, const RuleList& rules) : Format(events), m_rules(rules) {}

    Claim read(Line& line) override {
        if (m_body && (events().testsRanSince(m_error->line) || !m_body->extend(*m_error, line.text, line.number)))
            m_body.reset();
        const LineRule* const rule = errorRuleFor(m_rules, line.text, Reach::Scan);
        // A line within an error's text can be a better cause, which is for the pass to see.
        if (rule) {
            Incident& error = events().reportError(errorOf(*rule, line.text, line.number));
            if (rule->scope != Scope::Command)
                events().reportOutcome(Outcome::Failed, rule->scope);
            if (!m_body) {
                m_error = &error;
                m_body = ErrorBody::after(*rule, line.text, line.number);
            }
        }
        return m_body ? Claim::Watching : Claim::NotMine;
    }

private:
    const RuleList& m_rules;
    Incident* m_error = nullptr;
    std::optional<ErrorBody> m_body;
};

} // namespace

std::unique_ptr<Format> makeErrorFormat(EventWriter& events, const RuleList& rules) {
    return std::make_unique<Errors>(events, rules);
}

} // namespace flakescope
