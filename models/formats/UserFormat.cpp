#include "formats/UserFormat.h"

#include "formats/reporters/Notice.h"
#include "formats/stacks/NativeStack.h"

namespace flakescope {
namespace {

constexpr std::string_view kName = "rules file";

class UserFormat final : public Format {
public:
    UserFormat(Assembler& assembler, const Rules& rules)
        : Format(assembler), m_rules(rules), m_stack(assembler.budget()) {}

    Claim read(Line& line) override {
        for (const FacetRule& rule : m_rules.facets) {
            if (const Match match = rule.pattern.match(line.text)) {
                assembler().recognise(kName);
                assembler().reportFacet(rule.name, match[1], Trust::Listed);
            }
        }
        if (readCrash(line) || (m_stack.isOpen() && m_stack.read(line)))
            return Claim::More;
        if (readResult(line))
            return Claim::Done;
        return m_stack.keepsWaiting() ? Claim::Watching : Claim::NotMine;
    }

    /// The rules have no way to mark a summary, so a session is over when no test is left running.
    void finish() override {
        if (m_session && !m_session->running())
            m_session->end();
    }

private:
    bool readCrash(const Line& line) {
        for (const CrashRule& rule : m_rules.crashes) {
            const Match match = rule.pattern.match(line.text);
            if (!match)
                continue;
            const std::optional<Signal> signal = parseSignal(match.named("signal"));
            const std::string_view message =
                match.named("message").empty() ? line.text.substr(match.begin()) : match.named("message");
            Death& death = assembler().announce({.witness = Witness::Runtime,
                                                 .reporter = kName,
                                                 .signal = signal ? signal : rule.signal,
                                                 .message = message,
                                                 .pid = match.named("pid"),
                                                 .test = match.named("test")});
            death.incident.cause = shortened(message, 500);
            m_stack.open(death, "stack");
            return true;
        }
        return false;
    }

    bool readResult(const Line& line) {
        for (const ResultRule& rule : m_rules.results) {
            const Match match = rule.pattern.match(line.text);
            if (!match)
                continue;
            if (!m_session)
                m_session = &assembler().beginSession(kName);
            if (rule.status == Status::Unfinished)
                m_session->start(match.named("test"));
            else
                m_session->finish(match.named("test"), rule.status);
            if (isBad(rule.status)) {
                Incident details;
                details.addToMessage(match.named("message"));
                m_session->explain(match.named("test"), std::move(details), rule.status);
            }
            return true;
        }
        return false;
    }

    const Rules& m_rules;
    NativeStackReader m_stack;
    Session* m_session = nullptr;
};

} // namespace

std::vector<Pattern> linePatterns(const Rules& rules) {
    std::vector<Pattern> patterns;
    std::ranges::transform(rules.facets, std::back_inserter(patterns), &FacetRule::pattern);
    std::ranges::transform(rules.crashes, std::back_inserter(patterns), &CrashRule::pattern);
    std::ranges::transform(rules.results, std::back_inserter(patterns), &ResultRule::pattern);
    return patterns;
}

bool hasLinePatterns(const Rules& rules) {
    return !rules.facets.empty() || !rules.crashes.empty() || !rules.results.empty();
}

std::unique_ptr<Format> makeUserFormat(Assembler& assembler, const Rules& rules) {
    return std::make_unique<UserFormat>(assembler, rules);
}

} // namespace flakescope
