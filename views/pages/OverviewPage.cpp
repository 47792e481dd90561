#include "views/pages/OverviewPage.h"

#include "formats/TestNames.h"
#include "report/SuspectText.h"
#include "report/Wording.h"
#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/ChartView.h"
#include "views/Controls.h"
#include "views/charts/GroupList.h"
#include "views/charts/OutcomeBar.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace flakescope {
namespace {

struct RunClass {
    const char* target;
    const char* label;
    bool (*admits)(const AnalysedRun&);
};

// The runs behind the page's links.
constexpr std::array<RunClass, 9> kClasses{{
    {"unexplained", "that failed without naming a test or a crash", isUnexplained},
    {"crashed", "that crashed",
     [](const AnalysedRun& run) { return run.outcome == Outcome::Crashed && run.isCounted(); }},
    {"trouble", "that failed or timed out",
     [](const AnalysedRun& run) { return isTrouble(run.outcome) && run.isCounted(); }},
    {"counted", "that count in the rates", [](const AnalysedRun& run) { return run.isCounted(); }},
    {"uncounted", "that stay out of the rates", [](const AnalysedRun& run) { return !run.isCounted(); }},
    {"passed", "in which tests passed",
     [](const AnalysedRun& run) { return run.counts.passed > 0 && run.isCounted(); }},
    {"failed", "in which tests failed",
     [](const AnalysedRun& run) { return run.counts.failed > 0 && run.isCounted(); }},
    {"errored", "in which tests errored",
     [](const AnalysedRun& run) { return run.counts.error > 0 && run.isCounted(); }},
    {"skipped", "in which tests were skipped",
     [](const AnalysedRun& run) { return run.counts.skipped > 0 && run.isCounted(); }},
}};

} // namespace

OverviewPage::OverviewPage(Navigator& navigator)
    : Page(navigator), m_headline(richLabel([this](const QString& target) { follow(target); })),
      m_totals(richLabel([this](const QString& target) { follow(target); })),
      m_notes(richLabel([this](const QString& target) { follow(target); })),
      m_outcomes(new ChartView(navigator, tr("Outcomes of all runs"))),
      m_groups(new ChartView(navigator, tr("Distinct problems"))), m_noGroups(hintLabel()) {
    m_headline->setAccessibleName(tr("Headline"));
    m_notes->setAccessibleName(tr("What was not read or counted"));
    scaleFont(m_headline, 1.55);
    m_outcomes->setViewForRuns(View::Runs);
    m_groups->setViewForRuns(View::Runs);
    auto* sheet = new QWidget;
    QBoxLayout* layout = column(sheet, 20, kSpacing);
    layout->addWidget(m_headline);
    layout->addWidget(m_totals);
    layout->addSpacing(4);
    layout->addWidget(m_outcomes);
    layout->addWidget(m_notes);
    layout->addSpacing(kMargin);
    layout->addWidget(m_groups);
    layout->addWidget(m_noGroups);
    layout->addStretch();
    column(content())->addWidget(scrolling(sheet));
    connect(&workspace(), &Workspace::suspectsChanged, m_groups, qOverload<>(&QWidget::update));
}

void OverviewPage::showSnapshot() {
    const Summary& summary = snapshot()->summary();
    const Text sentence = headline(*snapshot());
    const QString target = summary.crashRate.hits > 0     ? "crashed"
                           : summary.troubleRate.hits > 0 ? "trouble"
                                                          : "counted";
    m_headline->setText((summary.crashRate.of > 0 ? link(target, html(Text{sentence[0]})) : html(Text{sentence[0]})) +
                        html(Text(sentence.begin() + 1, sentence.end())));
    m_totals->setText(totals());
    m_notes->setText(notes());
    m_notes->setVisible(!m_notes->text().isEmpty());
    m_outcomes->setChart(std::make_unique<OutcomeBar>(snapshot()));
    m_groups->setChart(
        std::make_unique<GroupList>(snapshot(), [this](const GroupTally& tally) { return noteOn(tally); }));
    m_groups->setVisible(!snapshot()->groups().empty());
    m_noGroups->setVisible(snapshot()->groups().empty() && summary.troubleRate.hits == 0 &&
                           summary.runs > summary.count(Outcome::Incomplete));
    m_noGroups->setText(
        summary.crashRate.of == 0
            ? tr("If these logs come from a tool that flakescope does not know, a rules file can teach it: see docs/rules.md.")
            : tr("No crash, test failure or sanitizer finding was reported in these logs."));
}

std::string OverviewPage::noteOn(const GroupTally& tally) const {
    const Group& group = collection()[tally.group];
    const TestName test = tally.tests[0].first;
    const std::string where = tally.tests.size() > 1 ? "in " + counted(tally.tests.size(), "test")
                              : test                 ? "in " + std::string(shortTestName(test.text()))
                                                     : "outside any named test";
    const GroupSuspects* const found =
        snapshot() == workspace().snapshot() ? suspectsOf(*snapshot(), workspace().suspects().get(), tally) : nullptr;
    return std::string(nameOf(group.kind)) + ' ' + where +
           (found && collection().runs.size() > 1 ? " · " + briefly(*found) : "");
}

QString OverviewPage::totals() const {
    const Counts& tests = snapshot()->summary().tests;
    QStringList parts;
    for (const auto& [word, count] : {std::pair("passed", tests.passed),
                                      {"failed", tests.failed},
                                      {"errored", tests.error},
                                      {"skipped", tests.skipped}}) {
        if (count > 0)
            parts << link(word, qt(withCommas(count)) + ' ' + word);
    }
    const QString read = tr("%1 read from <b>%2</b>.")
                             .arg(qt(counted(snapshot()->runs().size(), collection().isSplit ? "run" : "log")),
                                  html(collection().title()));
    return parts.isEmpty() ? read : read + ' ' + tr("Tests in all: %1.").arg(parts.join(", "));
}

QString OverviewPage::notes() const {
    QStringList lines;
    if (const size_t count = snapshot()->runsWhere(isUnexplained).size(); count > 0)
        lines << tr("%1 failed without naming a test or a crash. The end of the log may say why.")
                     .arg(link("unexplained", qt(counted(count, "run"))));
    if (const std::vector<RunId> apart = snapshot()->runsWhere([](const AnalysedRun& run) { return !run.isCounted(); });
        apart.size() == 1)
        lines << tr("Not in the rates: %1, since %2.")
                     .arg(link("uncounted", html(collection()[apart[0]].path)),
                          html(std::string(reasonFor(*collection()[apart[0]].exclusion))));
    else if (!apart.empty())
        lines << tr("Not in the rates: %1; the list of runs says why.")
                     .arg(link("uncounted", qt(counted(apart.size(), "log"))));

    const std::vector<RunId> several =
        snapshot()->runsWhere([](const AnalysedRun& run) { return run.sessions.size() > 1; });
    if (collection().isSplit)
        lines << tr("Each test session counts as a run. %1").arg(link("split", tr("Count whole logs again")));
    else if (!several.empty())
        lines << tr("%1 several test sessions. %2")
                     .arg(several.size() == 1 ? tr("One log holds") : tr("%1 logs hold").arg(several.size()),
                          link("split", tr("Split into one run per session")));

    const std::vector<Problem>& problems = collection().problems;
    const size_t shown = std::min<size_t>(problems.size(), m_listsAllProblems ? 200 : 3);
    for (const Problem& problem : std::span(problems).first(shown))
        lines << "⚠ <b>" + html(problem.path) + "</b>: " + html(problem.message);
    if (shown < problems.size())
        lines << link("problems", tr("and %1").arg(qt(counted(problems.size() - shown, "more problem"))));
    return lines.join("<br>");
}

void OverviewPage::follow(const QString& target) {
    if (target == "split") {
        LoadOptions options = workspace().options();
        options.splitSessions = !collection().isSplit;
        workspace().setOptions(std::move(options));
    } else if (target == "problems") {
        m_listsAllProblems = true;
        invalidate();
    }
    for (const RunClass& runs : kClasses) {
        if (target == runs.target)
            navigator().selectRuns(atOutcomes(snapshot()->runsWhere(runs.admits)), runs.label, View::Runs);
    }
}

} // namespace flakescope
