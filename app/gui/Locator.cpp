#include "app/gui/Locator.h"

#include "stats/Breakdown.h"
#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/Controls.h"
#include "views/TableView.h"
#include "views/charts/TestPick.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>

#include <algorithm>

namespace flakescope {
namespace {

struct Row {
    std::string name;
    std::string detail;
    std::optional<TableModel::Mark> mark = {};
};

void collectCommands(const QWidget& menu, QList<QPointer<QAction>>& commands) {
    for (QAction* action : menu.actions()) {
        if (action->menu())
            collectCommands(*action->menu(), commands);
        else if (action->isEnabled() && !action->isSeparator())
            commands << action;
    }
}

Row rowOf(const QAction* command) {
    if (!command)
        return {};
    const QString keys = command->shortcut().toString(QKeySequence::NativeText);
    return {command->iconText().toStdString(), keys.isEmpty() ? "command" : "command · " + keys.toStdString()};
}

Row rowOf(const Snapshot& snapshot, const Located& found) {
    const Collection& all = snapshot.collection();
    if (found.kind == Located::Kind::Group) {
        const GroupTally& tally = snapshot.groups()[found.index];
        return {all[tally.group].title, "group · " + counted(tally.runs.size(), "run"),
                all.grouping.markOf(tally.group)};
    }
    if (found.kind == Located::Kind::Test) {
        const TestTally& test = snapshot.tests()[found.index];
        return {test.name, "test · " + countText(test.rate) + " bad",
                test.crashed > 0     ? Outcome::Crashed
                : test.rate.hits > 0 ? Outcome::Failed
                : test.rate.of > 0   ? Outcome::Passed
                                     : Outcome::Unknown};
    }
    const AnalysedRun& run = all[snapshot.runs()[found.index]];
    return {run.path, "run · " + std::string(wordFor(run.outcome)), run.outcome};
}

void clearFilterIfItHides(Navigator& navigator, const Collection& all, const std::vector<RunLine>& runs) {
    const Filter& filter = navigator.workspace().filter();
    // A sample will do, and keeps this quick.
    const std::span sample = std::span(runs).first(std::min<size_t>(runs.size(), 5000));
    if (std::ranges::none_of(sample, [&](RunLine place) { return filter.admits(all, place.run); }))
        navigator.setFilter({});
}

} // namespace

Locator::Locator(QMainWindow& window, Navigator& navigator)
    : QFrame(&window, Qt::Popup), m_window(window), m_navigator(navigator), m_text(new QLineEdit),
      m_list(new TableView(tr("Places to go to"), 0)), m_note(hintLabel()) {
    setAccessibleName(tr("Locator"));
    setFrameShape(StyledPanel);
    m_text->setAccessibleName(tr("Go to"));
    m_text->setPlaceholderText(tr("Go to a group, test, run or command"));
    m_text->addAction(iconOf(Icon::Locate), QLineEdit::LeadingPosition);
    m_text->setMinimumHeight(32);
    m_note->setAccessibleName(tr("Note of the locator"));
    m_list->horizontalHeader()->hide();
    m_list->setAlternatingRowColors(false);
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_list->setFocusPolicy(Qt::NoFocus);
    QBoxLayout* layout = column(this, kSpacing, kSpacing);
    layout->addWidget(m_text);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_note);
    connect(m_text, &QLineEdit::textEdited, this, &Locator::search);
    connect(m_list, &TableView::clicked, this,
            [this](const QModelIndex& index) { go(m_list->table().itemAt(index.row())); });
}

void Locator::popUp() {
    m_commands.clear();
    collectCommands(*m_window.menuBar(), m_commands);
    m_text->clear();
    showResult({});
    m_note->clear();
    resize(std::min(760, m_window.width() - 4 * kMargin), height());
    move(m_window.mapToGlobal(QPoint((m_window.width() - width()) / 2, m_window.centralWidget()->y())));
    show();
    m_text->setFocus();
    search();
}

void Locator::hideEvent(QHideEvent* /*event*/) {
    m_searching.cancel();
    m_goesToFirst = false;
    LatestJob::discard(std::exchange(m_result, {}).snapshot);
}

void Locator::search() {
    std::vector<std::string> names;
    for (const QAction* command : m_commands)
        names.push_back(rowOf(command).name);
    m_searching.start(
        [open = m_result.snapshot ? m_result.snapshot : m_navigator.workspace().snapshot(), names,
         typed = m_text->text().toStdString()](const std::stop_token& stop) {
            constexpr size_t kMostShown = 100;
            const SharedSnapshot all =
                !open || open->filter().isEmpty() ? open : std::make_shared<const Snapshot>(open->sharedCollection());
            return Result{all, locate(all.get(), names, typed, kMostShown, stop)};
        },
        [this](Result result) { showResult(std::move(result)); },
        m_navigator.workspace().reportAs(tr("The names could not be searched")));
}

void Locator::showResult(Result result) {
    m_result = std::move(result);
    const auto rows = std::make_shared<std::vector<Row>>();
    for (const Located& found : m_result.found)
        rows->push_back(found.kind == Located::Kind::Command ? rowOf(m_commands[found.index])
                                                             : rowOf(*m_result.snapshot, found));
    m_list->table().setTable(
        rows->size(),
        {{.title = tr("Name"),
          .text = [rows](size_t i) { return (*rows)[i].name; },
          .mark = [rows](size_t i) { return (*rows)[i].mark; }},
         {.title = tr("Kind"), .text = [rows](size_t i) { return (*rows)[i].detail; }, .isNumber = true}});
    m_list->selectRow(0);
    m_list->scrollToTop();
    m_note->setText(rows->empty() ? tr("No group, test, run or command has these letters in its name.")
                                  : tr("↑ ↓ to choose, Enter to go, Esc to close"));
    constexpr size_t kMostRows = 14;
    m_list->setFixedHeight(m_list->verticalHeader()->defaultSectionSize() *
                           static_cast<int>(std::min(rows->size(), kMostRows)));
    layout()->activate();
    resize(width(), minimumSizeHint().height());
    if (std::exchange(m_goesToFirst, false) && !rows->empty())
        go(0);
}

void Locator::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int current = m_list->currentIndex().row();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        m_goesToFirst = m_searching.isRunning();
        if (!m_goesToFirst && current >= 0)
            go(m_list->table().itemAt(current));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        const int step = key == Qt::Key_Up || key == Qt::Key_Down ? 1 : 10;
        const int wanted = current + (key == Qt::Key_Down || key == Qt::Key_PageDown ? step : -step);
        m_list->selectRow(std::max(0, std::min(wanted, m_list->table().rowCount() - 1)));
    } else {
        QFrame::keyPressEvent(event);
    }
}

void Locator::go(size_t item) {
    const Located found = m_result.found[item];
    const SharedSnapshot snapshot = m_result.snapshot;
    hide();
    if (found.kind == Located::Kind::Command) {
        if (QAction* const command = m_commands[found.index])
            command->trigger();
    } else if (found.kind == Located::Kind::Test) {
        goToTest(snapshot, found.index);
    } else if (found.kind == Located::Kind::Group) {
        const GroupTally& tally = snapshot->groups()[found.index];
        clearFilterIfItHides(m_navigator, snapshot->collection(), atOutcomes(tally.runs));
        m_navigator.selectGroup(snapshot->collection(), tally.group, View::Groups);
    } else {
        const RunLine place{snapshot->runs()[found.index]};
        clearFilterIfItHides(m_navigator, snapshot->collection(), {place});
        m_navigator.selectRun(snapshot->collection(), place);
    }
}

void Locator::goToTest(const SharedSnapshot& snapshot, size_t test) {
    m_picking.start(
        [snapshot, test](const std::stop_token&) {
            return pickTest(*snapshot, snapshot->runs(), listTests({snapshot->tests()[test]}, false, {}), 0);
        },
        [this, snapshot](const Pick& pick) {
            clearFilterIfItHides(m_navigator, snapshot->collection(), pick.runs);
            m_navigator.selectRuns(snapshot->collection(), pick.runs, pick.label, View::Runs);
        },
        m_navigator.workspace().reportAs(tr("The test's runs could not be found")));
}

} // namespace flakescope
