#include "app/gui/Welcome.h"

#include "app/gui/RepeatLine.h"
#include "run/OwnProgram.h"
#include "tables/QtText.h"
#include "views/Controls.h"
#include "views/RichLabel.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

namespace flakescope {

QString exampleFolder() {
    for (const char* place : {FLAKESCOPE_DATA_FROM_BIN "/example", "../../resources/example"}) {
        if (const QFileInfo folder(besideOwnProgram(place)); folder.isDir())
            return folder.canonicalFilePath();
    }
    return {};
}

Welcome::Welcome() : m_recent(new RichLabel(tr("Recent"))) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto* icon = new QLabel;
    QPixmap picture(":/flakescope/icon.png");
    picture.setDevicePixelRatio(picture.width() / 88.0);
    icon->setPixmap(picture.scaled(QSize(88, 88) * devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    icon->setScaledContents(true);
    icon->setFixedSize(88, 88);
    auto* title = new QLabel(tr("Drop a folder of test logs here"));
    scaleFont(title, 1.9, true);
    QLabel* hint = hintLabel(tr(
        "See how often the runs crash, in which test, whether it is one bug or three,\nand what sets the bad runs apart. A single log, an archive or a history works too."));
    scaleFont(hint, 1.1);

    const auto button = [this](Icon symbol, const QString& text, auto onClick) {
        auto* made = new QPushButton(iconOf(symbol), text);
        made->setAccessibleName(text);
        made->setMinimumSize(150, 34);
        made->setAutoDefault(true);
        connect(made, &QPushButton::clicked, this, onClick);
        return made;
    };
    QPushButton* example = button(Icon::Overview, tr("Try the Example"), [this] { emit pathChosen(exampleFolder()); });
    QPushButton* folder = button(Icon::Folder, tr("Open Folder…"), &Welcome::folderRequested);
    folder->setDefault(true);
    QLabel* noLogs = hintLabel(tr("Only a flaky command so far? Run it many times, from here or from a terminal:"));

    QBoxLayout* layout = column(this, 2 * kMargin, kMargin);
    layout->addStretch(3);
    layout->addWidget(icon, 0, Qt::AlignHCenter);
    for (QLabel* label : std::initializer_list<QLabel*>{title, hint, noLogs, m_recent})
        label->setAlignment(Qt::AlignHCenter);
    layout->addWidget(title);
    layout->addWidget(hint);
    layout->addSpacing(kSpacing);
    layout->addLayout(
        row({nullptr, folder, button(Icon::Log, tr("Open Log…"), &Welcome::logRequested), example, nullptr}));
    layout->addSpacing(kMargin);
    layout->addWidget(noLogs);
    layout->addLayout(
        row({nullptr, button(Icon::Play, tr("Run Trials…"), &Welcome::trialsRequested), new RepeatLine, nullptr}));
    layout->addSpacing(kMargin);
    layout->addWidget(m_recent);
    layout->addStretch(4);
    example->setVisible(!exampleFolder().isEmpty());
}

void Welcome::setRecent(const QStringList& paths) {
    QStringList lines{tr("<b>Recent</b>")};
    Links links;
    for (const QString& path : paths.mid(0, 5))
        lines << links.add(fontMetrics().elidedText(path, Qt::ElideMiddle, 600).toHtmlEscaped(),
                           [this, path] { emit pathChosen(path); });
    m_recent->setLinkedText("<p style=\"line-height:140%\">" + lines.join("<br>") + "</p>", links);
    m_recent->setVisible(!paths.isEmpty());
}

} // namespace flakescope
