#include "formats/data/RuleList.h"
#include "tests/support/Registry.h"

#include <QTest>

using namespace flakescope;

class RuleListTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachTriggeredRuleOnceAndInOrder() {
        const auto ruleOf = [](std::vector<std::string> triggers) {
            return LineRule{.meaning = Meaning::Error, .pattern = Pattern("."), .triggers = std::move(triggers)};
        };
        const std::vector rules{ruleOf({"door open", "too hot"}), ruleOf({}), ruleOf({"glaze"}), ruleOf({"%"})};
        const RuleList list(rules);
        const auto found = [&](std::string_view line) {
            std::string indexes;
            for (const LineRule& rule : list.triggeredBy(line))
                indexes += std::to_string(&rule - rules.data());
            return QString::fromStdString(indexes);
        };
        QCOMPARE(found(""), "1");
        QCOMPARE(found("the kiln is 5% too cold"), "13");
        QCOMPARE(found("glaze"), "12");
        QCOMPARE(found("too hot for the glaze, and the door open"), "012");
    }
};

FLAKESCOPE_TEST(RuleListTest)
#include "RuleListTest.moc"
