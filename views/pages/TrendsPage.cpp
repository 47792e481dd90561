#include "views/pages/TrendsPage.h"

#include "report/TrendText.h"
#include "tables/QtText.h"
#include "views/ChartView.h"
#include "views/Controls.h"
#include "views/RichLabel.h"
#include "views/charts/DurationOverTime.h"
#include "views/charts/RateOverTime.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace flakescope {
namespace {

constexpr size_t kTrendChartsAtOnce = 20;
constexpr size_t kMostTrendTitleBytes = 200;

enum class TrendSubjects : uint8_t { Changed, Groups, Tests };

/// Positions in Trends::rates. That of all runs comes first.
std::vector<size_t> ratesToShow(const Trends& trends, const Collection& collection, TrendSubjects subjects) {
    std::vector<size_t> shown;
    if (subjects == TrendSubjects::Changed)
        shown = trends.changed(collection);
    for (size_t i = 0; i < trends.rates.size(); ++i) {
        if (trends.rates[i].group ? subjects == TrendSubjects::Groups : subjects == TrendSubjects::Tests)
            shown.push_back(i);
    }
    std::erase(shown, 0);
    shown.insert(shown.begin(), 0);
    return shown;
}

} // namespace

struct TrendsPage::Item {
    std::string title;
    std::optional<GroupId> group;
    std::vector<Text> sentences;
    std::unique_ptr<Chart> chart;
};

struct TrendsPage::Sheet {
    /// Slow, so not for the GUI thread.
    void fill(TrendSubjects subjects, std::optional<PeriodUnit> unit, size_t most) {
        const Collection& all = snapshot->collection();
        hasNoNews = subjects == TrendSubjects::Changed && trends->slower.empty() &&
                    ratesToShow(*trends, all, subjects).size() == 1;
        const std::vector<size_t> rates = ratesToShow(*trends, all, hasNoNews ? TrendSubjects::Groups : subjects);
        const size_t slower = subjects == TrendSubjects::Changed ? trends->slower.size() : 0;
        for (const size_t i : std::span(rates).first(std::min(rates.size(), most))) {
            const RateTrend& trend = trends->rates[i];
            items.push_back({subjectOf(trend, all, kMostTrendTitleBytes).text,
                             trend.group,
                             {},
                             std::make_unique<RateOverTime>(snapshot, trends, i, unit.value_or(trends->unit))});
            for (const ChangePoint& change : trend.changes)
                items.back().sentences.push_back(changeText(change, trends->calendar, all));
        }
        for (size_t i = 0; i < std::min(slower, most); ++i)
            items.push_back({std::string(trends->slower[i].test.text()),
                             {},
                             {slowdownText(trends->slower[i], trends->calendar, all)},
                             std::make_unique<DurationOverTime>(snapshot, trends, i)});
        leftOut = rates.size() + slower - items.size();
    }

    SharedSnapshot snapshot;
    std::shared_ptr<const Trends> trends;
    std::vector<Item> items;
    size_t leftOut = 0;
    bool hasNoNews = false; ///< changes were asked for and there are none, so it shows the groups
};

TrendsPage::TrendsPage(Navigator& navigator)
    : Page(navigator), m_subjects(comboBox(tr("Trends of"), {tr("what changed"), tr("all groups"), tr("all bad tests")},
                                           [this] {
                                               m_most = kTrendChartsAtOnce;
                                               m_scroll->verticalScrollBar()->setValue(0);
                                               invalidate();
                                           })),
      m_unit(comboBox(tr("Rates by"), {tr("day"), tr("week"), tr("month")}, [this] { invalidate(); })),
      m_coverage(new QLabel), m_scroll(scrolling(new QWidget)), m_most(kTrendChartsAtOnce) {
    m_coverage->setAccessibleName(tr("What the trends cover"));
    m_coverage->setForegroundRole(QPalette::PlaceholderText);
    QBoxLayout* layout = column(content());
    layout->addWidget(toolStrip(
        row({new QLabel(tr("Show")), m_subjects, new QLabel(tr("  Rates by")), m_unit, nullptr, m_coverage}, kMargin)));
    layout->addWidget(m_scroll, 1);
    const auto startAfresh = [this] {
        const QSignalBlocker quiet(m_unit);
        m_unit->setCurrentIndex(-1); // until the trends say which fits
        m_finding.cancel();
        m_scroll->setWidget(new QWidget);
        LatestJob::discard(std::exchange(m_trends, {}));
        m_most = kTrendChartsAtOnce;
    };
    startAfresh();
    connect(&workspace(), &Workspace::opened, this, startAfresh);
}

void TrendsPage::showSnapshot() {
    const auto unit =
        m_unit->currentIndex() < 0 ? std::nullopt : std::optional(static_cast<PeriodUnit>(m_unit->currentIndex()));
    const std::shared_ptr<const Trends> known = m_trendsOf.lock() == snapshot() ? m_trends : nullptr;
    if (!known)
        m_coverage->setText(tr("Looking for changes…"));
    m_finding.start(
        [shown = snapshot(), known, unit, most = m_most,
         subjects = static_cast<TrendSubjects>(m_subjects->currentIndex())](const std::stop_token&) {
            Sheet sheet{shown, known ? known : findTrends(*shown)};
            if (sheet.trends)
                sheet.fill(subjects, unit, most);
            return sheet;
        },
        [this](Sheet sheet) { showSheet(std::move(sheet)); },
        workspace().reportAs(tr("The trends could not be found")));
}

void TrendsPage::showSheet(Sheet sheet) {
    m_trends = sheet.trends;
    m_trendsOf = sheet.snapshot;
    if (!sheet.trends) {
        if (!sheet.snapshot->runs().empty())
            setEmptyState(tr("Trends need runs on five days or more, each with its time."));
        return;
    }
    if (m_unit->currentIndex() < 0) {
        const QSignalBlocker quiet(m_unit);
        m_unit->setCurrentIndex(static_cast<int>(sheet.trends->unit));
    }
    m_coverage->setText(qt(coverageText(sheet.trends->calendar)));
    auto* body = new QWidget;
    QBoxLayout* layout = column(body, kMargin, 2);
    if (sheet.hasNoNews) {
        auto* answer = new RichLabel(tr("What changed"));
        answer->setLinkedText(
            tr("<b>No group or test has changed by more than chance explains.</b>") +
                (sheet.items.size() > 1 ? tr(" These are the rates of all runs and of each group.") : QString()),
            {});
        layout->addWidget(answer);
        layout->addSpacing(kMargin);
    }
    for (Item& item : sheet.items)
        addItem(*layout, item, sheet.snapshot);
    if (sheet.leftOut > 0) {
        const auto showMore = [this] {
            m_most *= 2;
            invalidate();
        };
        layout->addLayout(
            row({toolButton(tr("Show More (%1 left)").arg(sheet.leftOut), tr("Show more trends"), showMore), nullptr}));
    }
    layout->addWidget(
        hintLabel(tr("A band is a rate's 95% interval, or the range of a day's durations. Grey is where a "
                     "change may lie. Click a mark or a number for its runs.")));
    layout->addStretch();
    const int position = m_scroll->verticalScrollBar()->value();
    m_scroll->setWidget(body);
    m_scroll->verticalScrollBar()->setValue(position);
}

void TrendsPage::addItem(QBoxLayout& layout, Item& item, const SharedSnapshot& owner) {
    Links links;
    QString text = "<b>" + html(item.title) + "</b>";
    if (item.group)
        text = links.add(text, [this, owner, group = *item.group] {
            navigator().selectGroup(owner->collection(), group, View::Groups);
        });
    for (const Text& sentence : item.sentences)
        text += "<br>" + html(sentence);
    auto* label = new RichLabel(tr("Changes of %1").arg(oneLine(item.title)));
    label->setLinkedText(text, links);
    auto* view = new ChartView(navigator(), tr("Trend of %1").arg(oneLine(item.title)));
    view->setChart(std::move(item.chart), owner->sharedCollection());
    layout.addWidget(label);
    layout.addSpacing(kSpacing);
    layout.addWidget(view);
    layout.addSpacing(kMargin);
}

} // namespace flakescope
