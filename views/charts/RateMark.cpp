#include "views/charts/RateMark.h"

#include <QPainter>

#include <algorithm>

namespace flakescope {

void paintRate(QPainter& painter, const Style& style, const QRectF& track, const Rate& rate, double highest,
               const QColor& colour) {
    const auto widthOf = [&](double share) { return highest > 0 ? std::min(share / highest, 1.0) * track.width() : 0; };
    painter.fillRect(track, style.tint(style.text, 0.06));
    if (rate.hits > 0)
        painter.fillRect(QRectF(track.topLeft(), QSizeF(std::max(widthOf(rate.value()), 2.0), track.height())), colour);
    if (rate.of < 2)
        return;
    painter.setPen(QPen(style.text, 1));
    paintWhisker(painter, track.left() + widthOf(rate.low()), track.left() + widthOf(rate.high()), track.center().y(),
                 track.height() / 4);
}

void paintWhisker(QPainter& painter, double low, double high, double middle, double reach) {
    painter.drawLines(QList<QLineF>{{low, middle, high, middle},
                                    {low, middle - reach, low, middle + reach},
                                    {high, middle - reach, high, middle + reach}});
}

} // namespace flakescope
