#include "views/pages/OtherFolder.h"

#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/Controls.h"
#include "views/RichLabel.h"
#include "views/log/LogPane.h"
#include "views/pages/RunsPage.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QProgressBar>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>

namespace flakescope {

OtherFolder::OtherFolder(Workspace& main)
    : m_main(main), m_text(new RichLabel), m_progress(progressBar(tr("Progress of reading the other folder"))),
      m_button(toolButton({}, tr("Stop reading the other folder, or dismiss this"), [this] { cancel(); })) {
    m_text->setAccessibleName(tr("State of the other folder"));
    QBoxLayout* line = row({m_text, m_progress, m_button}, kMargin);
    line->setStretchFactor(m_text, 1);
    column(this)->addWidget(toolStrip(line));
    hide();

    m_ticker.setInterval(80);
    connect(&m_ticker, &QTimer::timeout, this, &OtherFolder::showProgress);
    connect(&m_workspace, &Workspace::loadingChanged, this, [this] {
        hide();
        isLoading() ? m_ticker.start() : m_ticker.stop();
    });
    connect(&m_workspace, &Workspace::loadFailed, this,
            [this](const QString& message) { showProblem(tr("No log could be read. %1").arg(message)); });
    connect(&m_workspace, &Workspace::problemFound, this, &OtherFolder::showProblem);
    connect(&m_workspace, &Workspace::opened, this, [this] {
        const Collection& collection = m_workspace.snapshot()->collection();
        if (collection.runs.empty()) // a workspace would wait for logs, but there is nothing to compare yet
            emit m_workspace.loadFailed(tr("%1 holds no logs.").arg(QString::fromStdString(collection.title())));
        else
            emit opened();
    });
    connect(&m_workspace, &Workspace::snapshotChanged, this, &OtherFolder::changed);
    connect(&main, &Workspace::snapshotChanged, this, [this] {
        if (m_followed.lock() != m_main.snapshot()->sharedCollection())
            followOptions();
    });
}

// Its views refer to the navigator.
OtherFolder::~OtherFolder() {
    delete m_window;
}

void OtherFolder::open(const QString& path) {
    m_workspace.open({QFile::encodeName(QFileInfo(path).absoluteFilePath()).toStdString()});
    followOptions();
}

void OtherFolder::cancel() {
    m_workspace.cancel();
}

std::shared_ptr<const Collection> OtherFolder::collection() const {
    return m_workspace.snapshot() ? m_workspace.snapshot()->sharedCollection() : nullptr;
}

void OtherFolder::followOptions() {
    if (m_main.snapshot())
        m_followed = m_main.snapshot()->sharedCollection();
    LoadOptions options = m_main.options();
    options.rules.add({.groups = m_main.groupEdits()});
    m_workspace.setOptions(std::move(options));
}

void OtherFolder::showProgress() {
    const LoadProgress& progress = m_workspace.progress();
    showShare(m_progress, progress.bytes, progress.totalBytes);
    m_text->setText(tr("Reading the other folder: %1 of %2")
                        .arg(qt(withCommas(progress.files)), qt(counted(progress.totalFiles, "file"))));
    m_button->setText(tr("Cancel"));
    show();
}

void OtherFolder::showProblem(const QString& message) {
    m_text->setText("⚠ " + message.toHtmlEscaped());
    m_progress->hide();
    m_button->setText(tr("Dismiss"));
    show();
}

void OtherFolder::makeWindow() {
    m_window = new QWidget(this, Qt::Window);
    m_window->setAccessibleName(tr("Runs of the other folder"));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setObjectName("otherLog");
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(new RunsPage(m_navigator));
    splitter->addWidget(new LogPane(m_navigator));
    splitter->setSizes({400, 600});
    column(m_window)->addWidget(splitter);
    m_window->resize(window()->size() * 0.85);
    new QShortcut(Qt::Key_Escape, m_window, this, [this] {
        if (m_workspace.filter().isEmpty())
            m_window->close();
        else
            m_navigator.setFilter({});
    });
}

void OtherFolder::showRuns(const Collection& owner, const Pick& pick) {
    if (!m_window)
        makeWindow();
    m_window->setWindowTitle(tr("Runs in %1").arg(oneLine(collection()->title()).replace("[*]", "[*][*]")));
    m_window->show();
    m_window->raise();
    m_window->activateWindow();
    m_navigator.setFilter({});
    m_navigator.selectRuns(owner, pick.runs, pick.label, View::Runs);
}

} // namespace flakescope
