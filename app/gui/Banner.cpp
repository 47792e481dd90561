#include "app/gui/Banner.h"

#include "tables/QtText.h"
#include "tables/Watcher.h"
#include "text/Strings.h"
#include "views/Controls.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace flakescope {

Banner::Banner(Workspace& workspace)
    : m_workspace(workspace), m_text(new QLabel), m_progress(progressBar(tr("Progress of reading"))),
      m_button(new QPushButton) {
    setAccessibleName(tr("Banner"));
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    m_text->setMinimumWidth(1);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* line = row({m_text, m_progress, m_button}, kMargin);
    line->setStretchFactor(m_text, 1);
    QBoxLayout* layout = column(this);
    layout->addLayout(line);
    layout->addWidget(rule());
    hide();

    m_ticker.setInterval(80); // a load that is over sooner does not make the window flicker
    connect(&m_ticker, &QTimer::timeout, this, &Banner::showProgress);
    connect(&workspace, &Workspace::loadingChanged, this, &Banner::followLoading);
    connect(&workspace, &Workspace::loadFailed, this, &Banner::showProblem);
    connect(&workspace, &Workspace::loadFailed, this, [this] { m_isOfLoading = true; });
    connect(&workspace, &Workspace::opened, this, [this] {
        if (m_isOfLoading)
            hide();
    });
    connect(m_button, &QPushButton::clicked, this, [this] {
        if (!m_showsProblem)
            m_workspace.cancel();
        hide();
    });
}

void Banner::follow(const Watcher& watcher) {
    m_watcher = &watcher;
    connect(&watcher, &Watcher::toggled, this, &Banner::showWaiting);
    connect(&m_workspace, &Workspace::snapshotChanged, this, &Banner::showWaiting);
}

bool Banner::isWaiting() const {
    return m_watcher && m_watcher->isOn() && m_workspace.snapshot() &&
           m_workspace.snapshot()->collection().runs.empty();
}

void Banner::showWaiting() {
    if ((m_showsProblem && !isHidden()) || (m_workspace.isLoading() && !(m_watcher && m_watcher->isReloading())))
        return;
    m_showsProblem = false;
    if (isWaiting()) {
        m_text->setText(tr("Waiting for logs in %1. They appear here as they are written.")
                            .arg(oneLine(m_workspace.snapshot()->collection().title())));
        m_button->setText(tr("Dismiss"));
        m_progress->hide();
    }
    setVisible(isWaiting());
}

void Banner::followLoading() {
    if (m_workspace.isLoading()) {
        m_ticker.start();
        return;
    }
    m_ticker.stop();
    showWaiting();
}

void Banner::showProgress() {
    if (m_watcher && m_watcher->isReloading())
        return;
    const LoadProgress& progress = m_workspace.progress();
    showShare(m_progress, progress.bytes, progress.totalBytes);
    m_text->setText(progress.totalFiles == 0
                        ? tr("Looking for logs…")
                        : tr("Reading: %1 of %2, %3 MB")
                              .arg(qt(withCommas(progress.files)), qt(counted(progress.totalFiles, "file")),
                                   qt(withCommas(progress.bytes / 1'000'000))));
    m_button->setText(tr("Cancel"));
    m_showsProblem = false;
    show();
}

void Banner::showProblem(const QString& message) {
    m_text->setText("⚠ " + message);
    m_button->setText(tr("Dismiss"));
    m_showsProblem = true;
    m_isOfLoading = false;
    m_progress->hide();
    show();
}

} // namespace flakescope
