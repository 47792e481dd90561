#pragma once

#include "search/Search.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QToolButton;

namespace flakescope {

/// A box for a search, with a switch between plain text and RE2.
class QueryEdit : public QWidget {
    Q_OBJECT

public:
    explicit QueryEdit(const QString& name);

    Query query() const;
    void setQuery(const Query& query);
    void focusText();

signals:
    /// Once the typing pauses.
    void queryChanged();
    /// Enter is 1, and Shift+Enter is -1.
    void stepRequested(int direction);

private:
    QLineEdit* m_text;
    QToolButton* m_isPattern;
    QTimer m_typingPause;
};

} // namespace flakescope
