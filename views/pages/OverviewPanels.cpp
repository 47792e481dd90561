#include "views/pages/OverviewPanels.h"

#include "formats/TestNames.h"
#include "views/ChartView.h"
#include "views/Controls.h"
#include "views/RichLabel.h"
#include "views/charts/RunGrid.h"
#include "views/charts/ShareBars.h"
#include "views/charts/TestPick.h"
#include "views/story/FacetTable.h"
#include "views/story/Sections.h"

#include <QBoxLayout>

namespace flakescope {

struct OverviewPanels::Content {
    ShareBars::Section tests;
    std::vector<ShareBars::Section> places;
    Facets shared;
};

OverviewPanels::OverviewPanels(Navigator& navigator)
    : m_workspace(navigator.workspace()), m_runs(new ChartView(navigator, tr("Every run"))),
      m_tests(new ChartView(navigator, tr("Worst tests"))), m_places(new ChartView(navigator, tr("Bad runs by facet"))),
      m_shared(new RichLabel(tr("What all runs share"))), m_runsSection(new Section(tr("Every run"), {m_runs})),
      m_testsSection(new Section(tr("Worst tests"), {m_tests})),
      m_placesSection(new Section(tr("Bad runs by facet"), {m_places})), m_sharedSection(new Section({}, {m_shared})) {
    m_tests->setViewForRuns(View::Runs);
    m_places->setViewForRuns(View::Runs);
    QBoxLayout* tables = row({});
    tables->setSpacing(3 * kMargin);
    for (Section* section : {m_testsSection, m_placesSection, m_sharedSection}) {
        section->setMaximumWidth(760);
        tables->addWidget(section, 1);
    }
    tables->addStretch();
    QBoxLayout* layout = column(this, 0, kMargin + 4);
    layout->addWidget(m_runsSection);
    layout->addLayout(tables);
    layout->addStretch(1);
}

void OverviewPanels::setSnapshot(const SharedSnapshot& snapshot) {
    m_runsSection->setVisible(snapshot->runs().size() > 1);
    m_runs->setChart(std::make_unique<RunGrid>(snapshot), snapshot->sharedCollection());
    m_counting.start([snapshot](const std::stop_token&) { return contentOf(snapshot); },
                     [this, snapshot](Content content) { showContent(snapshot, std::move(content)); },
                     m_workspace.reportAs(tr("The runs could not be counted")));
}

OverviewPanels::Content OverviewPanels::contentOf(const SharedSnapshot& snapshot) {
    constexpr size_t kMostTests = 10;
    constexpr size_t kMostFacets = 2;
    const Collection& all = snapshot->collection();
    const std::vector<RunId> counting = snapshot->runsWhere([](const AnalysedRun& run) { return run.isCounted(); });
    Content content{.shared = sharedFacets(all.runs, counting.empty() ? snapshot->runs() : counting)};
    const auto tests = std::make_shared<const TestRows>(listTests(snapshot->tests(), false, {}));
    for (size_t row = 0; row < std::min(tests->rows.size(), kMostTests) && tests->rows[row].rate.hits > 0; ++row)
        content.tests.rows.push_back(
            {std::string(shortTestName(tests->rows[row].name)), tests->rows[row].rate,
             [snapshot, tests, row] { return pickTest(*snapshot, snapshot->runs(), *tests, row); }});
    if (snapshot->summary().troubleRate.hits > 0)
        content.places =
            sectionsOf(spreadByFacets(all.runs, triesOfTrouble(all.runs, snapshot->runs()), usefulFacets(all)),
                       kMostFacets, "that went wrong");
    return content;
}

void OverviewPanels::showContent(const SharedSnapshot& snapshot, Content content) {
    m_testsSection->setVisible(!content.tests.rows.empty() && snapshot->runs().size() > 1);
    m_tests->setChart(std::make_unique<ShareBars>(std::vector{std::move(content.tests)}, std::nullopt),
                      snapshot->sharedCollection());
    m_placesSection->setVisible(!content.places.empty());
    m_places->setChart(std::make_unique<ShareBars>(std::move(content.places), std::nullopt),
                       snapshot->sharedCollection());
    m_sharedSection->setTitle(snapshot->runs().size() > 1 ? tr("All runs share") : tr("Environment"));
    m_sharedSection->setVisible(!content.shared.empty());
    m_shared->setText(facetTable(content.shared));
}

} // namespace flakescope
