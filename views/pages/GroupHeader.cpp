#include "views/pages/GroupHeader.h"

#include "report/SummaryReport.h"
#include "report/Wording.h"
#include "tables/QtText.h"
#include "views/Controls.h"
#include "views/RichLabel.h"
#include "views/pages/GroupEditMenu.h"
#include "views/pages/SuspectsPanel.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

namespace flakescope {

GroupHeader::GroupHeader(Navigator& navigator)
    : m_navigator(navigator), m_title(new ElidedLabel), m_rate(new RichLabel(tr("Group rate"))),
      m_reason(new ElidedLabel), m_suspects(new SuspectsPanel(navigator)),
      m_editMenu(new GroupEditMenu(navigator.workspace(), this)) {
    m_title->setAccessibleName(tr("Group title"));
    m_reason->setAccessibleName(tr("Group reason"));
    scaleFont(m_title, 1.15, true);
    m_rate->setWordWrap(false);
    m_reason->setForegroundRole(QPalette::PlaceholderText);
    m_reason->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* edit = menuButton(tr("Edit"), tr("Name, merge or split the group"), m_editMenu);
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
    m_editMenu->setGroup(m_snapshot, tally);
    setVisible(tally != nullptr);
    if (!tally)
        return;
    const Group& group = m_snapshot->collection()[tally->group];
    m_title->setText(oneLine(markedTitle(group)));
    m_title->setToolTip(toolTipOf(m_title->text()));
    Links links;
    m_rate->setLinkedText(links.add(html(groupRateText(group, tally->rate)),
                                    [this, shown = m_snapshot, tally] { selectRuns(shown->collection(), *tally); }),
                          links);
    m_reason->setText(oneLine(groupReason(group)));
    m_reason->setToolTip(toolTipOf(m_reason->text()));
}

void GroupHeader::selectRuns(const Collection& all, const GroupTally& tally) {
    std::vector<RunLine> runs;
    for (const IncidentRef ref : tally.occurrences) {
        if (runs.empty() || runs.back().run != ref.run)
            runs.push_back({ref.run, all[ref].location()});
    }
    m_navigator.selectRuns(all, runs, "with " + all[tally.group].title, View::Runs);
}

void GroupHeader::copyMarkdown() {
    Workspace& workspace = m_navigator.workspace();
    const std::shared_ptr<SuspectSearch>& latest = workspace.suspects().search();
    m_copying.start(
        [search = latest->snapshot() == m_snapshot ? latest : std::make_shared<SuspectSearch>(m_snapshot),
         tally = m_tally](const std::stop_token& stop) {
            const SummaryInput input{*search->snapshot(), search->find(stop)};
            return markdownWithin(kMarkdownLimit,
                                  [&](const Extent& extent) { return groupDocument(input, *tally, extent); });
        },
        [](const std::string& markdown) { QGuiApplication::clipboard()->setText(qt(markdown)); },
        workspace.reportAs(tr("The group was not copied")));
}

} // namespace flakescope
