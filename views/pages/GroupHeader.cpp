#include "views/pages/GroupHeader.h"

#include "report/SummaryReport.h"
#include "report/Wording.h"
#include "tables/QtText.h"
#include "views/Controls.h"
#include "views/pages/GroupEditMenu.h"
#include "views/pages/SuspectsPanel.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

namespace flakescope {

GroupHeader::GroupHeader(Navigator& navigator)
    : m_navigator(navigator), m_title(new ElidedLabel), m_rate(richLabel([this](const QString&) { selectRuns(); })),
      m_reason(new ElidedLabel), m_suspects(new SuspectsPanel(navigator)) {
    m_title->setAccessibleName(tr("Group title"));
    m_rate->setAccessibleName(tr("Group rate"));
    m_reason->setAccessibleName(tr("Group reason"));
    scaleFont(m_title, 1.15, true);
    m_rate->setWordWrap(false);
    m_reason->setForegroundRole(QPalette::PlaceholderText);
    m_reason->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* edit = toolButton(tr("Edit "), tr("Name, merge or split the group"), [] {});
    edit->setMenu(new GroupEditMenu(navigator, this));
    edit->setPopupMode(QToolButton::InstantPopup);
    QBoxLayout* top =
        row({m_title, edit,
             toolButton(tr("Copy as Markdown"), tr("Copy the group as Markdown"), [this] { copyMarkdown(); })});
    top->setStretchFactor(m_title, 1);
    QBoxLayout* bottom = row({m_rate, m_reason});
    bottom->setStretchFactor(m_reason, 1);
    QBoxLayout* layout = column(this);
    layout->setContentsMargins(kMargin, kSpacing / 2, kMargin, kSpacing);
    layout->addLayout(top);
    layout->addLayout(bottom);
    layout->addSpacing(kSpacing);
    layout->addWidget(m_suspects);
}

void GroupHeader::setGroup(SharedSnapshot snapshot, const GroupTally* tally) {
    m_snapshot = std::move(snapshot);
    m_tally = tally;
    m_suspects->setGroup(m_snapshot, tally);
    setVisible(tally != nullptr);
    if (!tally)
        return;
    const Group& group = m_snapshot->collection()[tally->group];
    m_title->setText(oneLine(markedTitle(group)));
    m_title->setToolTip(toolTipOf(m_title->text()));
    m_rate->setText(link("runs", html(groupRateText(group, tally->rate))));
    m_reason->setText(oneLine(groupReason(group)));
    m_reason->setToolTip(toolTipOf(m_reason->text()));
}

void GroupHeader::selectRuns() {
    if (!m_tally || m_snapshot != m_navigator.workspace().snapshot())
        return;
    const Collection& all = m_snapshot->collection();
    std::vector<RunLine> runs;
    for (const IncidentRef ref : m_tally->occurrences) {
        if (runs.empty() || runs.back().run != ref.run)
            runs.push_back({ref.run, all[ref].location()});
    }
    m_navigator.selectRuns(runs, "with " + all[m_tally->group].title, View::Runs);
}

void GroupHeader::copyMarkdown() {
    m_copying.start(
        [snapshot = m_snapshot, tally = m_tally](const std::stop_token& stop) {
            const Suspects suspects = findSuspects(*snapshot, 0, stop);
            return markdownWithin(kMarkdownLimit, [&](const Extent& extent) {
                return groupDocument({*snapshot, &suspects}, *tally, extent);
            });
        },
        [](const std::string& markdown) { QGuiApplication::clipboard()->setText(qt(markdown)); });
}

} // namespace flakescope
