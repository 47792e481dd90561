#include "app/gui/UserRules.h"

#include "app/gui/Banner.h"
#include "report/SaveFile.h"
#include "tables/QtText.h"
#include "text/Strings.h"

#include <QFileDialog>
#include <QMenu>
#include <QStandardPaths>

namespace flakescope {
namespace {

std::string nativePath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

QString describe(const GroupEdit& edit, const SharedSnapshot& snapshot) {
    const std::optional<GroupId> group = snapshot ? snapshot->collection().grouping.withId(edit.ids[0]) : std::nullopt;
    const QString title = group ? "“" + oneLine(shortened(snapshot->collection()[*group].title, 50)) + "”"
                                : UserRules::tr("group %1").arg(oneLine(edit.ids[0]));
    if (edit.splitBy)
        return UserRules::tr("Splitting %1 by %2").arg(title, qt(nameOf(*edit.splitBy)));
    return edit.ids.size() > 1 ? UserRules::tr("Merging into %1").arg(title)
                               : UserRules::tr("The name “%1”").arg(oneLine(edit.name));
}

} // namespace

UserRules::UserRules(QWidget& window, Workspace& workspace, Banner& banner, QMenu& menu)
    : QObject(&window), m_window(window), m_workspace(workspace), m_banner(banner) {
    load();
    QAction* undoLast = menu.addAction(tr("&Undo Group Edit"), QKeySequence::Undo, this,
                                       [this] { undo(m_workspace.groupEdits().size() - 1); });
    QMenu* undoAny = menu.addMenu(tr("Undo an Earlier Edi&t"));
    connect(undoAny, &QMenu::aboutToShow, this, [this, undoAny] { fillUndoMenu(*undoAny); });
    QAction* exportAll = menu.addAction(tr("E&xport Edits as Rules…"), this, &UserRules::exportEdits);
    menu.addAction(tr("Apply a &Rules File…"), this, &UserRules::applyFile);
    const auto enable = [this, actions = std::array{undoLast, undoAny->menuAction(), exportAll}] {
        for (QAction* action : actions)
            action->setEnabled(!m_workspace.groupEdits().empty());
    };
    enable();
    connect(&workspace, &Workspace::groupEditsChanged, this, enable);
    connect(&workspace, &Workspace::groupEditsChanged, this, &UserRules::store);
}

QString UserRules::editsFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/flakescope/group-edits.json";
}

void UserRules::load() {
    if (!QFile::exists(editsFile()))
        return;
    try {
        m_workspace.setGroupEdits(readRules(nativePath(editsFile())).groups);
    } catch (const RulesError& error) {
        m_mayStore = false;
        m_banner.showProblem(tr("Your edits of groups were not applied: %1").arg(oneLine(error.what())));
    }
}

void UserRules::store() {
    if (!m_mayStore)
        return m_banner.showProblem(
            tr("This edit holds only until you quit, since %1 cannot be read. Mend or remove that file.")
                .arg(editsFile()));
    QDir().mkpath(QFileInfo(editsFile()).path());
    if (const std::optional<std::string> error = saveFile(nativePath(editsFile()), rulesText(m_workspace.groupEdits())))
        m_banner.showProblem(oneLine(*error));
}

void UserRules::fillUndoMenu(QMenu& menu) {
    menu.clear();
    for (size_t i = m_workspace.groupEdits().size(); i > 0; --i)
        menu.addAction(withoutMnemonics(describe(m_workspace.groupEdits()[i - 1], m_workspace.snapshot())), this,
                       [this, i] { undo(i - 1); });
}

void UserRules::undo(size_t index) {
    std::vector<GroupEdit> edits = m_workspace.groupEdits();
    edits.erase(edits.begin() + static_cast<ptrdiff_t>(index));
    m_workspace.setGroupEdits(std::move(edits));
}

void UserRules::exportEdits() {
    const QString file =
        QFileDialog::getSaveFileName(&m_window, tr("Export Edits as Rules"), "flakescope.json", tr("Rules (*.json)"));
    if (const std::optional<std::string> error =
            file.isEmpty() ? std::nullopt : saveFile(nativePath(file), rulesText(m_workspace.groupEdits())))
        m_banner.showProblem(oneLine(*error));
}

void UserRules::applyFile() {
    const QString file =
        QFileDialog::getOpenFileName(&m_window, tr("Apply a Rules File"), {}, tr("Rules (*.json);;All files (*)"));
    if (file.isEmpty())
        return;
    try {
        LoadOptions options = m_workspace.options();
        options.rules = readRules(nativePath(file));
        m_workspace.setOptions(std::move(options));
    } catch (const RulesError& error) {
        m_banner.showProblem(oneLine(error.what()));
    }
}

} // namespace flakescope
