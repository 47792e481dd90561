#include "views/pages/RatesPage.h"

#include "tables/QtText.h"
#include "tables/TestColumns.h"
#include "views/Controls.h"
#include "views/FacetBox.h"
#include "views/TableView.h"
#include "views/TimelineView.h"
#include "views/charts/HeatMap.h"
#include "views/charts/RankingChart.h"
#include "views/charts/TestPick.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

namespace flakescope {
namespace {

constexpr size_t kMostChoices = 200;

QWidget* sheetFor(QWidget* chart) {
    auto* sheet = new QWidget;
    QBoxLayout* layout = column(sheet, kMargin);
    layout->addWidget(chart);
    return scrolling(sheet);
}

} // namespace

struct RatesPage::Request {
    SharedSnapshot snapshot;
    Mode mode;
    bool folds;
    std::string search;
    std::string facet;
    std::string test;
};

struct RatesPage::Result {
    std::shared_ptr<const TestRows> rows;
    std::unique_ptr<RankingChart> ranking;
    std::vector<std::optional<Duration>> typical;
    std::shared_ptr<const TimelineData> timeline;
    std::shared_ptr<const TestMatrix> matrix;
};

RatesPage::RatesPage(Navigator& navigator)
    : Page(navigator), m_modes(new QTabBar), m_test(comboBox(tr("Test to follow"), {}, [this] { invalidate(); })),
      m_facet(new FacetBox(tr("Split by"), tr("nothing"), [this] { invalidate(); })), m_split(new QWidget),
      m_folds(new QCheckBox(tr("Fold parameters"))), m_search(new QLineEdit), m_stack(new QStackedWidget),
      m_ranking(new ChartView(navigator, tr("Tests ranked by rate"))),
      m_overTime(new TimelineView(navigator, tr("The test's rate over time"))),
      m_heatMap(new ChartView(navigator, tr("Tests by runs"))), m_table(new TableView(tr("All tests"), 0)),
      m_nothing(hintLabel(tr("No test has that in its name."))),
      m_leftOut(
          hintLabel(tr("Only the first %1 tests are listed. “Find a test” reaches the others.").arg(kMostChoices))) {
    m_modes->setAccessibleName(tr("Kind of chart"));
    m_modes->setExpanding(false);
    m_modes->setDrawBase(false);
    m_modes->setUsesScrollButtons(false);
    for (const QString& title : {tr("Ranking"), tr("Over time"), tr("Heat map"), tr("All tests")})
        m_modes->addTab(title);
    m_test->setMaximumWidth(380);
    m_folds->setAccessibleName(m_folds->text());
    m_folds->setToolTip(tr("Count the parameterised tests of a family as one"));
    m_search->setAccessibleName(tr("Find a test"));
    m_search->setPlaceholderText(tr("Find a test"));
    m_search->setClearButtonEnabled(true);
    m_search->setMaximumWidth(180);
    m_split->setLayout(row({new QLabel(tr("Split by")), m_facet}));
    m_nothing->setAlignment(Qt::AlignCenter);
    for (QWidget* view : std::initializer_list<QWidget*>{sheetFor(m_ranking), sheetFor(m_overTime), sheetFor(m_heatMap),
                                                         m_table, m_nothing})
        m_stack->addWidget(view);
    QBoxLayout* tools = row({m_modes, nullptr, m_test, m_split, m_folds, m_search});
    tools->setContentsMargins(kMargin, 6, kMargin, 0);
    tools->setAlignment(m_modes, Qt::AlignBottom);
    QBoxLayout* layout = column(content());
    layout->addWidget(toolStrip(tools));
    layout->addWidget(m_stack, 1);
    layout->addWidget(m_leftOut);
    m_leftOut->setContentsMargins(kMargin, 4, kMargin, 4);
    m_leftOut->hide();

    connect(m_modes, &QTabBar::currentChanged, this, &RatesPage::invalidate);
    connect(m_folds, &QCheckBox::toggled, this, &RatesPage::invalidate);
    connect(m_search, &QLineEdit::textChanged, this, &RatesPage::invalidate);
    connect(m_table, &TableView::itemChosen, this, [this](size_t item) {
        const Pick pick = pickTest(*m_shown, m_shown->runs(), *m_rows, item);
        this->navigator().selectRuns(m_shown->collection(), pick.runs, pick.label);
    });
}

void RatesPage::showSnapshot() {
    if (snapshot()->tests().empty())
        setEmptyState(tr("These logs name no tests.\nMost runners name them when they are verbose."));
    m_facet->offer(collection());
    const Request request{snapshot(),           static_cast<Mode>(m_modes->currentIndex()),
                          m_folds->isChecked(), m_search->text().toStdString(),
                          m_facet->facet(),     m_test->currentText().toStdString()};
    m_test->setVisible(request.mode == OverTime);
    m_split->setVisible(request.mode == Ranking || request.mode == OverTime);
    m_computing.start([request](const std::stop_token&) { return compute(request); },
                      [this, request](Result result) { showResult(request, std::move(result)); },
                      workspace().reportAs(tr("The rates could not be computed")));
}

RatesPage::Result RatesPage::compute(const Request& request) {
    const Snapshot& shown = *request.snapshot;
    const std::span<const AnalysedRun> runs = shown.collection().runs;
    Result result{std::make_shared<const TestRows>(listTests(shown.tests(), request.folds, request.search))};
    const std::vector<TestTally>& rows = result.rows->rows;
    if (request.mode == Ranking) {
        result.ranking = std::make_unique<RankingChart>(
            request.snapshot, rankTests(runs, shown.runs(), *result.rows, shown.groups(), request.facet));
    } else if (request.mode == OverTime && !rows.empty()) {
        const auto row = static_cast<size_t>(std::ranges::find(rows, request.test, &TestTally::name) - rows.begin());
        result.timeline = std::make_shared<TimelineData>(timelineOfTest(
            request.snapshot, *result.rows, row < std::min(rows.size(), kMostChoices) ? row : 0, request.facet));
    } else if (request.mode == ByRun) {
        result.matrix = std::make_shared<TestMatrix>(runs, shown.runs(), *result.rows);
    } else {
        result.typical = timeTests(runs, shown.runs(), *result.rows).typical;
    }
    return result;
}

void RatesPage::showResult(const Request& request, Result result) {
    m_shown = request.snapshot;
    m_rows = std::move(result.rows);
    const std::vector<TestTally>& rows = m_rows->rows;
    m_leftOut->setVisible(request.mode == OverTime && rows.size() > kMostChoices);
    m_stack->setCurrentIndex(rows.empty() ? Nothing : request.mode);
    if (result.ranking) {
        m_ranking->setChart(std::move(result.ranking), m_shown->sharedCollection());
    } else if (result.timeline) {
        QStringList names;
        for (const TestTally& test : std::span(m_rows->rows).first(std::min(m_rows->rows.size(), kMostChoices)))
            names << qt(test.name);
        refill(m_test, names);
        m_overTime->setData(std::move(result.timeline));
    } else if (result.matrix) {
        m_heatMap->setChart(std::make_unique<HeatMap>(m_shown, m_rows, std::move(result.matrix)),
                            m_shown->sharedCollection());
    } else {
        showTests(m_table->table(), {m_rows, &m_rows->rows}, std::move(result.typical));
    }
}

} // namespace flakescope
