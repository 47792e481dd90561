#include "app/gui/DropTarget.h"

#include "views/charts/Style.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QUrl>

namespace flakescope {
namespace {

QStringList localPaths(const QMimeData* data) {
    QStringList paths;
    for (const QUrl& url : data->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

DropTarget::DropTarget(QWidget* window) : QWidget(window) {
    setAccessibleName(tr("Drop target"));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

bool DropTarget::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave)
        hide();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return false;
    auto* drag = static_cast<QDropEvent*>(event);
    const QStringList paths = localPaths(drag->mimeData());
    if (paths.isEmpty())
        return false;
    drag->setDropAction(Qt::CopyAction); // after a move, the file manager would delete the logs
    drag->accept();
    setGeometry(parentWidget()->rect());
    m_adds = m_offersAdding && drag->position().x() > width() / 2.0;
    setVisible(type != QEvent::Drop);
    raise();
    update();
    if (type == QEvent::Drop)
        emit dropped(paths, m_adds);
    return true;
}

void DropTarget::paintEvent(QPaintEvent* /*event*/) {
    const Style style(palette(), font());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(0.94);
    painter.fillRect(rect(), style.background);
    painter.setOpacity(1);
    QFont large = style.bold;
    large.setPointSizeF(QFontInfo(large).pointSizeF() * 1.7);
    painter.setFont(large);
    const auto zone = [&](const QRectF& area, const QString& text, bool isActive) {
        painter.setPen(QPen(isActive ? style.accent : style.faint, 2, Qt::DashLine));
        painter.setBrush(isActive ? QBrush(style.tint(style.accent, 0.12)) : QBrush());
        painter.drawRoundedRect(area.adjusted(14, 14, -14, -14), 12, 12);
        paintText(painter, area, text, isActive ? style.accent : style.faint, Qt::AlignHCenter);
    };
    const QRectF half(0, 0, width() / 2.0, height());
    if (m_offersAdding) {
        zone(half, tr("Replace what is open"), !m_adds);
        zone(half.translated(half.width(), 0), tr("Add to what is open"), m_adds);
    } else {
        zone(rect(), tr("Drop to open"), true);
    }
}

} // namespace flakescope
