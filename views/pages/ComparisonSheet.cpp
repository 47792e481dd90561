#include "views/pages/ComparisonSheet.h"

#include "report/ComparisonReport.h"
#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/Controls.h"
#include "views/charts/ComparisonBars.h"

#include <QBoxLayout>

#include <algorithm>

namespace flakescope {
namespace {

constexpr size_t kListedAtOnce = 50; // rich text is slow to lay out
constexpr size_t kMostValues = 8;

/// "rate:2:1" is the rate of the second group, after.
QString targetOf(const char* kind, size_t item, size_t side, size_t value = 0) {
    return QString("%1:%2:%3:%4").arg(kind).arg(item).arg(side).arg(value);
}

QString cell(const QString& text) {
    return "<td style='padding: 3px 16px 3px 0'>" + text + "</td>";
}

} // namespace

ComparisonSheet::ComparisonSheet(Navigator& navigator, std::function<void(const Pick&, size_t)> onPick)
    : m_onPick(std::move(onPick)), m_headline(richLabel()),
      m_sides(richLabel([this](const QString& target) { follow(target); })),
      m_chart(new ChartView(navigator, tr("Rates before and after"))),
      m_verdicts(richLabel([this](const QString& target) { follow(target); })),
      m_environment(richLabel([this](const QString& target) { follow(target); })), m_mostListed(kListedAtOnce) {
    m_headline->setAccessibleName(tr("Result of the comparison"));
    m_sides->setAccessibleName(tr("What is compared"));
    m_verdicts->setAccessibleName(tr("Verdicts"));
    m_environment->setAccessibleName(tr("Changes in the environment"));
    scaleFont(m_headline, 1.55, true);
    m_chart->setPickHandler([this](const Pick& pick) { m_onPick(pick, m_pickedSide); });
    QBoxLayout* layout = column(this, 20, kSpacing);
    for (QWidget* part : std::initializer_list<QWidget*>{m_headline, m_sides, m_chart, m_verdicts, m_environment})
        layout->addWidget(part);
    layout->addStretch();
}

void ComparisonSheet::setComparison(std::shared_ptr<const Comparison> comparison) {
    std::shared_ptr<const Comparison> old = std::exchange(m_comparison, std::move(comparison));
    m_headline->setText(html(comparisonHeadline(*m_comparison)));
    m_sides->setText(sides());
    m_chart->setChart(std::make_unique<RateBars>(
        barsOfComparison(m_comparison, SIZE_MAX, [this](size_t side) { m_pickedSide = side; })));
    m_verdicts->setText(verdicts());
    m_environment->setText(environment());
    LatestJob::discard(std::move(old));
}

QString ComparisonSheet::sides() const {
    QStringList parts;
    for (const size_t side : {kBefore, kAfter}) {
        const std::string filter = comparisonFilter(*m_comparison, side);
        const size_t problems = m_comparison->sides[side]->collection().problems.size();
        parts << (side == kBefore ? tr("Before: %1 of <b>%2</b>%3%4.") : tr("After: %1 of <b>%2</b>%3%4."))
                     .arg(
                         link(targetOf("runs", 0, side), qt(counted(m_comparison->crashes.sides[side].rate.of, "run"))),
                         html(m_comparison->names[side]), filter.empty() ? QString() : " (" + html(filter) + ')',
                         problems == 0 ? QString()
                                       : tr("; %1 not read, or not in full").arg(qt(counted(problems, "file"))));
    }
    return parts.join(" &nbsp; ");
}

QString ComparisonSheet::verdicts() const {
    const std::vector<RateChange>& groups = m_comparison->groups;
    QString text = "<table cellspacing='0'>";
    for (size_t item = 0; item <= std::min(groups.size(), m_mostListed); ++item) {
        const RateChange& change = item == 0 ? m_comparison->crashes : groups[item - 1];
        const auto rate = [&](size_t side) {
            return link(targetOf("rate", item, side), qt(countText(change.sides[side].rate)).replace(' ', "&nbsp;"));
        };
        text += "<tr>" + cell(html(shortened(change.title, 70))) +
                cell("<nobr>" + rate(kBefore) + "&nbsp;→&nbsp;" + rate(kAfter) + "</nobr>") +
                cell(html(verdictText(change))) + "</tr>";
    }
    text += "</table>";
    if (groups.size() > m_mostListed)
        text += "<p>" + link("more", tr("and %1").arg(qt(counted(groups.size() - m_mostListed, "more group"))));
    return text;
}

QString ComparisonSheet::environment() const {
    const std::vector<FacetChange>& changes = m_comparison->environment;
    if (changes.empty())
        return tr("<b>Environment:</b> nothing that the logs record has changed.");
    QString text = tr("<b>What changed in the environment</b>") + "<table cellspacing='0'>";
    for (size_t item = 0; item < std::min(changes.size(), m_mostListed); ++item) {
        const auto listed = [&](size_t side) {
            const std::vector<std::string>& values = changes[item].values[side];
            QStringList links;
            for (size_t i = 0; i < std::min(values.size(), kMostValues); ++i)
                links << link(targetOf("facet", item, side, i), html(shortened(values[i], 80)));
            if (values.size() > kMostValues)
                links << tr("and %1 more").arg(qt(withCommas(values.size() - kMostValues)));
            return links.isEmpty() ? tr("not recorded") : links.join(", ");
        };
        text += "<tr>" + cell(html(changes[item].name)) + cell(listed(kBefore) + " → " + listed(kAfter)) + "</tr>";
    }
    text += "</table>";
    if (changes.size() > m_mostListed)
        text += "<p>" + link("more", tr("and %1").arg(qt(counted(changes.size() - m_mostListed, "more facet"))));
    return text;
}

void ComparisonSheet::follow(const QString& target) {
    if (target == "more") {
        m_mostListed *= 4;
        setComparison(m_comparison);
        return;
    }
    // The link is followed a moment after the click, when the comparison may be another.
    const QStringList parts = target.split(':');
    const size_t item = parts.value(1).toUInt();
    const size_t side = parts.value(2).toUInt();
    const size_t value = parts.value(3).toUInt();
    const Comparison& comparison = *m_comparison;
    const Snapshot& snapshot = *comparison.sides.at(side);
    if (parts[0] == "runs") {
        m_onPick({.runs = atOutcomes(snapshot.runsWhere([](const AnalysedRun& run) { return run.isCounted(); })),
                  .label = "of " + comparison.names[side]},
                 side);
    } else if (parts[0] == "rate" && item <= comparison.groups.size()) {
        m_onPick(pickChange(comparison, item == 0 ? comparison.crashes : comparison.groups[item - 1], side), side);
    } else if (parts[0] == "facet" && item < comparison.environment.size() &&
               value < comparison.environment[item].values[side].size()) {
        const FacetChange& change = comparison.environment[item];
        const auto hasValue = [&](const AnalysedRun& run) {
            return run.facet(change.name) == change.values[side][value];
        };
        std::vector<RunId> runs = snapshot.runsWhere(hasValue);
        if (runs.empty()) // a build log that the filter leaves out
            std::ranges::copy_if(snapshot.collection().inOrder, std::back_inserter(runs),
                                 [&](RunId id) { return hasValue(snapshot.collection()[id]); });
        m_onPick({.runs = atOutcomes(runs), .label = "with " + change.name + '=' + change.values[side][value]}, side);
    }
}

} // namespace flakescope
