#include "views/QueryEdit.h"

#include "tables/QtText.h"
#include "views/Controls.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QToolButton>

namespace flakescope {

QueryEdit::QueryEdit(const QString& name)
    : m_text(new QLineEdit),
      m_isPattern(toolButton(".*", tr("Search with an RE2 pattern"), [this] { emit queryChanged(); })) {
    m_text->setAccessibleName(name);
    m_text->setPlaceholderText(name);
    m_text->setToolTip(tr("Case matters only if you type a capital letter"));
    m_text->setClearButtonEnabled(true);
    m_isPattern->setCheckable(true);
    setLayout(row({m_text, m_isPattern}));
    layout()->setSpacing(2);
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(150);
    connect(m_text, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, &QueryEdit::queryChanged);
    connect(m_text, &QLineEdit::returnPressed, this, [this] {
        if (!m_typingPause.isActive())
            emit stepRequested(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    });
}

Query QueryEdit::query() const {
    return {m_text->text().toStdString(), m_isPattern->isChecked() ? Query::Syntax::Re2 : Query::Syntax::Plain};
}

void QueryEdit::setQuery(const Query& query) {
    m_text->setText(qt(query.text()));
    m_isPattern->setChecked(query.syntax() == Query::Syntax::Re2);
}

void QueryEdit::focusText() {
    m_text->setFocus();
    m_text->selectAll();
}

} // namespace flakescope
