#include "formats/data/RuleFormats.h"

namespace flakescope {
namespace {

class FacetLines final : public Format {
public:
    FacetLines(EventWriter& events, const RuleList& rules) : Format(events), m_rules(rules) {}

    Claim read(Line& line) override {
        for (const LineRule& rule : m_rules) {
            if (const Match match = rule.match(line.text)) {
                events().recognise(rule.reporter);
                events().reportFacet(rule.facet, match[1], rule.trust);
            }
        }
        return Claim::NotMine;
    }

private:
    const RuleList& m_rules;
};

} // namespace

std::unique_ptr<Format> makeFacetFormat(EventWriter& events, const RuleList& rules) {
    return std::make_unique<FacetLines>(events, rules);
}

} // namespace flakescope
