#pragma once

#include <QWidget>

namespace flakescope {

/// Takes files and folders that are dropped on a window, and covers it while they are dragged over it.
/// When something is open, its two halves offer to add to that or to replace it.
class DropTarget : public QWidget {
    Q_OBJECT

public:
    explicit DropTarget(QWidget* window);
    void setOffersAdding(bool offers) { m_offersAdding = offers; }

signals:
    void dropped(const QStringList& paths, bool adds);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool m_offersAdding = false;
    bool m_adds = false;
};

} // namespace flakescope
