#include "views/pages/RunsPage.h"

#include "tables/Columns.h"
#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/Controls.h"
#include "views/RichLabel.h"
#include "views/TableView.h"

#include <QBoxLayout>

namespace flakescope {

RunsPage::RunsPage(Navigator& navigator)
    : Page(navigator), m_banner(new RichLabel(tr("Selected runs"))), m_table(new TableView(tr("Runs"))) {
    m_banner->setContentsMargins(kMargin, kSpacing, kMargin, kSpacing);
    QBoxLayout* layout = column(content());
    layout->addWidget(m_banner);
    layout->addWidget(m_table);
    connect(m_table, &TableView::itemChosen, this,
            [this](size_t item) { this->navigator().selectRun(collection(), {m_runs[item]}); });
}

void RunsPage::showSnapshot() {
    m_choice = navigator().selection().runs;
    m_runs = m_choice
                 ? snapshot()->runsWhere([&](const AnalysedRun& run) { return m_choice->paths.contains(run.path); })
                 : snapshot()->runs();
    showRuns(m_table->table(), snapshot(), m_runs);
    m_banner->setVisible(m_choice != nullptr);
    if (m_choice) {
        Links links;
        m_banner->setLinkedText(
            tr("<b>%1</b> %2. &nbsp; %3 &nbsp;·&nbsp; %4")
                .arg(qt(counted(m_runs.size(), "run")), html(m_choice->label),
                     links.add(tr("Show all runs"), [this] { navigator().forgetRuns(); }),
                     links.add(tr("Filter every view to these"), [this, choice = m_choice] { filterTo(choice); })),
            links);
    }
}

void RunsPage::showSelection() {
    if (m_choice != navigator().selection().runs)
        showSnapshot();
    const auto found = std::ranges::find(m_runs, navigator().selection().runIn(collection()));
    m_table->highlight(found == m_runs.end() ? std::nullopt : std::optional<size_t>(found - m_runs.begin()));
}

void RunsPage::filterTo(const std::shared_ptr<const RunChoice>& choice) {
    Filter filter = workspace().filter();
    filter.choice = choice;
    navigator().setFilter(std::move(filter));
    navigator().forgetRuns();
}

} // namespace flakescope
