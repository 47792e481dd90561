#include "views/pages/SuspectsPanel.h"

#include "report/Reproduce.h"
#include "report/SuspectText.h"
#include "tables/QtText.h"
#include "text/Strings.h"
#include "views/Controls.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QStatusTipEvent>

namespace flakescope {

SuspectsPanel::SuspectsPanel(Navigator& navigator)
    : m_navigator(navigator), m_text(richLabel([this](const QString& target) { follow(target); })) {
    m_text->setAccessibleName(tr("Suspects"));
    column(this)->addWidget(m_text);
    connect(&navigator.workspace(), &Workspace::suspectsChanged, this, &SuspectsPanel::refresh);
}

void SuspectsPanel::setGroup(SharedSnapshot snapshot, const GroupTally* tally) {
    m_snapshot = std::move(snapshot);
    m_tally = tally;
    refresh();
}

const GroupSuspects* SuspectsPanel::found() const {
    const Workspace& workspace = m_navigator.workspace();
    return m_tally && m_snapshot == workspace.snapshot() ? suspectsOf(*m_snapshot, workspace.suspects().get(), *m_tally)
                                                         : nullptr;
}

void SuspectsPanel::refresh() {
    if (!m_tally)
        return;
    const GroupSuspects* const own = found();
    QStringList lines;
    if (!own || own->suspects.empty())
        lines << (own ? html(nothingStandsOut(*own, *m_tally)) : tr("Looking for what sets these runs apart…"));
    else
        lines << tr("<b>Suspects</b> (leads, not proofs)");
    for (size_t i = 0; own && i < own->suspects.size(); ++i) {
        const SuspectSentence sentence = sentenceOf(own->suspects[i], m_snapshot->collection()[m_tally->group].kind);
        const auto to = [i](const char* what) { return QString("%1:%2").arg(what).arg(i); };
        lines << tr("%1 in %2 %3 %4%5, and in %6.")
                     .arg(qt(sentence.verb), link(to("with"), html(sentence.with)), qt(sentence.lead),
                          link(to("line"), html(Text{code(sentence.subject)})), qt(sentence.tail),
                          link(to("without"), html(sentence.without)));
    }
    QString text = "<p style=\"line-height:125%; margin:0\">" + lines.join("<br>") + "</p>";
    const std::vector<Reproduction> commands = reproductionsOf(m_snapshot->collection(), *m_tally, own);
    for (size_t i = 0; i < commands.size(); ++i) {
        text += tr("<p style=\"margin:4px 0 0 0\">To reproduce, %1 (%2): %3</p>")
                    .arg(html(commands[i].purpose), link(QString("copy:%1").arg(i), tr("copy")),
                         html(Text{code(shortened(commands[i].command, 240))}));
    }
    m_text->setText(text);
}

void SuspectsPanel::follow(const QString& target) {
    const QString what = target.section(':', 0, 0);
    const size_t index = target.section(':', 1).toUInt();
    const GroupSuspects* const own = found();
    if (what == "copy" && m_tally) {
        const std::vector<Reproduction> commands = reproductionsOf(m_snapshot->collection(), *m_tally, own);
        if (index < commands.size())
            QGuiApplication::clipboard()->setText(qt(printable(commands[index].command)));
        QStatusTipEvent tip(tr("The command is on the clipboard."));
        QCoreApplication::sendEvent(window(), &tip);
    } else if (own && index < own->suspects.size()) {
        const Suspect& suspect = own->suspects[index];
        const SuspectSentence sentence = sentenceOf(suspect, m_snapshot->collection()[m_tally->group].kind);
        if (what == "line")
            m_navigator.selectRuns(suspect.runsWith, sentence.runsLabel(true));
        else
            m_navigator.selectRuns(what == "with" ? suspect.runsWith : suspect.runsWithout,
                                   sentence.runsLabel(what == "with"), View::Runs);
    }
}

} // namespace flakescope
