#include "views/pages/GroupEditMenu.h"

#include "tables/QtText.h"

#include <QInputDialog>

namespace flakescope {

GroupEditMenu::GroupEditMenu(Navigator& navigator, QWidget* parent) : QMenu(parent), m_navigator(navigator) {
    setAccessibleName(tr("Edit the group"));
    connect(this, &QMenu::aboutToShow, this, &GroupEditMenu::fill);
}

void GroupEditMenu::fill() {
    qDeleteAll(findChildren<QMenu*>());
    clear();
    Workspace& workspace = m_navigator.workspace();
    const Snapshot& snapshot = *workspace.snapshot();
    if (snapshot.groups().empty())
        return;
    const std::optional<GroupId> selected = m_navigator.group();
    const Group& group =
        snapshot.collection()[selected && snapshot.tallyOf(*selected) ? *selected : snapshot.groups()[0].group];
    addAction(tr("&Name…"), this, [this, id = group.id, title = group.title] { rename(id, title); });

    constexpr qsizetype kMostChoices = 40;
    QMenu* merge = addMenu(tr("&Merge With"));
    for (const GroupTally& tally : snapshot.groups()) {
        const Group& other = snapshot.collection()[tally.group];
        if (&other != &group && merge->actions().size() < kMostChoices)
            merge->addAction(withoutMnemonics(oneLine(other.title)), this,
                             [&workspace, edit = GroupEdit{{group.id, other.id}}] { workspace.editGroups(edit); });
    }
    merge->setEnabled(!merge->isEmpty());

    QMenu* split = addMenu(tr("&Split By"));
    const QStringList names{tr("Test"), tr("Signal"), tr("Message"), tr("Caller")};
    for (const SplitBy by : kSplits)
        split->addAction(names.at(static_cast<int>(by)), this,
                         [&workspace, edit = GroupEdit{{group.id}, {}, by}] { workspace.editGroups(edit); });
}

void GroupEditMenu::rename(const std::string& id, const std::string& title) {
    const std::string name =
        QInputDialog::getText(parentWidget(), tr("Name the Group"), tr("What do you call this bug?").leftJustified(90),
                              QLineEdit::Normal, qt(title))
            .trimmed()
            .toStdString();
    if (!name.empty() && name != title)
        m_navigator.workspace().editGroups({{id}, name});
}

} // namespace flakescope
