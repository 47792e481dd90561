#include "views/log/LogPane.h"

#include "report/Wording.h"
#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/Controls.h"
#include "views/QueryEdit.h"
#include "views/log/LogView.h"

#include <QBoxLayout>
#include <QToolButton>

namespace flakescope {
namespace {

std::map<LineNumber, Outcome> marksOf(const AnalysedRun& run) {
    std::map<LineNumber, Outcome> marks;
    for (const Incident& incident : run.incidents)
        marks[incident.line] = incident.kind == IncidentKind::Crash ? Outcome::Crashed : Outcome::Failed;
    return marks;
}

} // namespace

LogPane::LogPane(Navigator& navigator)
    : m_navigator(navigator), m_view(new LogView), m_title(new ElidedLabel(Qt::ElideMiddle)), m_detail(new ElidedLabel),
      m_note(hintLabel()), m_stepper(new QWidget), m_position(new QLabel),
      m_query(new QueryEdit(tr("Find in this log"))), m_hitCount(new QLabel) {
    scaleFont(m_title, 1, true);
    m_title->setAccessibleName(tr("Name of the log"));
    m_hitCount->setAccessibleName(tr("Hits in this log"));
    m_hitCount->setTextFormat(Qt::PlainText);
    m_detail->setForegroundRole(QPalette::PlaceholderText);
    m_detail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_note->setContentsMargins(kMargin, 0, kMargin, 4);
    m_query->setFixedWidth(220);
    m_stepper->setLayout(
        row({toolButton("‹", tr("Previous of the selected runs (Alt+Up)"), [this] { stepRun(-1); }), m_position,
             toolButton("›", tr("Next of the selected runs (Alt+Down)"), [this] { stepRun(1); })}));
    m_stepper->layout()->setSpacing(0);
    QBoxLayout* bar = row({m_title, m_stepper, m_detail, m_hitCount, m_query,
                           toolButton("↑", tr("Previous hit (Shift+F3)"), [this] { stepHit(-1); }),
                           toolButton("↓", tr("Next hit (F3)"), [this] { stepHit(1); }),
                           toolButton("✕", tr("Close the log (Ctrl+W)"), [this] { m_navigator.closeRun(); })});
    bar->setContentsMargins(kMargin, 2, 4, 4);
    bar->setStretchFactor(m_detail, 1);
    QBoxLayout* layout = column(this);
    layout->addLayout(bar);
    layout->addWidget(m_note);
    layout->addWidget(rule());
    layout->addWidget(m_view, 1);
    hide();

    connect(m_query, &QueryEdit::queryChanged, this, [this] { search(true); });
    connect(m_query, &QueryEdit::stepRequested, this, &LogPane::stepHit);
    connect(&navigator, &Navigator::selectionChanged, this, &LogPane::showSelection);
    connect(&navigator.workspace(), &Workspace::snapshotChanged, this, &LogPane::showSelection);
}

void LogPane::showSelection() {
    const std::optional<RunId> id = m_navigator.run();
    const Selection& selection = m_navigator.selection();
    const bool isOtherRun = selection.run != m_shown.run;
    m_owesJump = m_owesJump || isOtherRun || selection.line != m_shown.line;
    m_shown = selection;
    setVisible(id.has_value());
    if (!id)
        return;
    const AnalysedRun& run = m_navigator.workspace().snapshot()->collection()[*id];
    showHeader(run);
    if (run.artifacts[0] != m_source || isOtherRun) {
        if (isOtherRun && run.artifacts[0] != m_source)
            m_view->setLog(nullptr, {});
        open(run);
    } else if (!m_opening.isRunning() && std::exchange(m_owesJump, false)) {
        m_view->showLine(selection.line);
    }
}

void LogPane::showHeader(const AnalysedRun& run) {
    m_title->setText(oneLine(run.path));
    std::string detail(wordFor(run.outcome));
    if (const std::optional<IncidentRef> ref = m_navigator.incident(); ref && run.incidents[ref->index].test)
        detail +=
            " · " + std::string(nameOf(run.incidents[ref->index].kind)) + " in " + testText(run.incidents[ref->index]);
    m_detail->setText(oneLine(detail + " · " + (run.formats.empty() ? "" : "read as ") + formatsText(run)));
    QStringList facts{m_detail->text()};
    for (const auto& [name, value] : run.facets)
        facts << oneLine(name) + ": " + oneLine(value);
    m_detail->setToolTip(toolTipOf(facts.join('\n')));

    const std::vector<RunLine> chosen = m_navigator.chosenRuns();
    const auto at = std::ranges::find(chosen, m_navigator.run(), &RunLine::run);
    m_stepper->setVisible(chosen.size() > 1 && at != chosen.end());
    m_position->setText(tr("%1 of %2").arg(at - chosen.begin() + 1).arg(chosen.size()));
    m_position->setToolTip(m_shown.runs ? toolTipOf(tr("The runs %1").arg(oneLine(m_shown.runs->label))) : QString());
}

void LogPane::open(const AnalysedRun& run) {
    const bool isSameLog = run.artifacts[0] == m_source && m_log && !m_opening.isRunning();
    m_source = run.artifacts[0];
    m_opening.start(
        [source = m_source, known = isSameLog ? m_log : nullptr](const std::stop_token& stop) {
            return known ? known : std::make_shared<const LogText>(*source, stop);
        },
        [this, marks = marksOf(run)](std::shared_ptr<const LogText> log) {
            m_log = std::move(log);
            m_view->setLog(m_log, marks);
            m_note->setText(m_log->lineCount() == 0 && m_log->note().empty() ? tr("This log is empty.")
                                                                             : oneLine(m_log->note()));
            m_note->setVisible(!m_note->text().isEmpty());
            if (std::exchange(m_owesJump, false))
                m_view->showLine(m_shown.line);
            search(false);
        });
    m_note->hide();
}

void LogPane::focusSearch() {
    m_query->focusText();
}

void LogPane::setQuery(const Query& query) {
    m_query->setQuery(query);
    search(false);
}

void LogPane::search(bool moves) {
    const Query query = m_query->query();
    m_searching.cancel();
    m_hits.clear();
    m_view->setHits(query, {});
    m_hitCount->setText(query.error() ? tr("not a valid pattern") : query.isEmpty() ? "" : "…");
    m_hitCount->setToolTip(toolTipOf(oneLine(query.error().value_or(""))));
    if (!m_log || query.isEmpty() || query.error())
        return;
    m_searching.start([log = m_log, query](const std::stop_token& stop) { return searchLog(*log, query, stop); },
                      [this, query, moves](std::vector<LineNumber> hits) {
                          m_hits = std::move(hits);
                          m_view->setHits(query, m_hits);
                          if (moves && !std::ranges::binary_search(m_hits, m_view->currentLine()))
                              stepHit(1);
                          showHitCount();
                      });
}

void LogPane::showHitCount() {
    const auto at = std::ranges::lower_bound(m_hits, m_view->currentLine());
    const bool isOnHit = at != m_hits.end() && *at == m_view->currentLine();
    m_hitCount->setText(
        isOnHit ? tr("%1 of %2")
                      .arg(qt(withCommas(static_cast<size_t>(at - m_hits.begin()) + 1)), qt(withCommas(m_hits.size())))
                : qt(counted(m_hits.size(), "hit")));
}

void LogPane::stepHit(int direction) {
    if (m_hits.empty())
        return;
    const LineNumber here = m_view->currentLine();
    const auto next = direction > 0 ? std::ranges::upper_bound(m_hits, here) : std::ranges::lower_bound(m_hits, here);
    m_view->showLine(
        m_hits[(static_cast<size_t>(next - m_hits.begin()) + (direction > 0 ? 0 : m_hits.size() - 1)) % m_hits.size()]);
    showHitCount();
}

void LogPane::stepRun(int direction) {
    std::vector<RunLine> runs = m_navigator.chosenRuns();
    if (runs.empty() && m_navigator.workspace().snapshot())
        runs = atOutcomes(m_navigator.workspace().snapshot()->runs());
    const auto at = static_cast<size_t>(std::ranges::find(runs, m_navigator.run(), &RunLine::run) - runs.begin());
    if (!runs.empty())
        m_navigator.selectRun(runs[at == runs.size() ? 0 : (at + (direction > 0 ? 1 : runs.size() - 1)) % runs.size()]);
}

} // namespace flakescope
