// Reads the lines by which a CI system shows where its job and its steps begin and end.

#include "formats/data/RuleFormats.h"

namespace flakescope {
namespace {

class Marks final : public Format {
public:
    Marks(EventWriter& events, const RuleList& rules) : Format(events), m_rules(rules) {}

    Claim read(Line& line) override {
        for (const LineRule& rule : m_rules.triggeredBy(line.text)) {
            if (rule.pattern.matches(line.text)) {
                events().reportMark(rule.mark);
                events().recognise(rule.reporter);
                break;
            }
        }
        return Claim::NotMine; // the line may also give a command, an exit status or an error
    }

private:
    const RuleList& m_rules;
};

} // namespace

std::unique_ptr<Format> makeMarkFormat(EventWriter& events, const RuleList& rules) {
    return std::make_unique<Marks>(events, rules);
}

} // namespace flakescope
