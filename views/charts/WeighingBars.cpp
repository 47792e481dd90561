#include "views/charts/WeighingBars.h"

#include "views/charts/RateMark.h"

#include <QObject>
#include <QPainter>

#include <cmath>

namespace flakescope {
namespace {

constexpr double kColumnGap = 14;

QString shareTextOf(const WeighingBars::Bar& bar, bool isRate) {
    if (isRate)
        return bar.rate && bar.rate->of == 0 ? QString() : chartText(percentText(bar.value));
    return bar.value < 0.001 ? "<0.1%" : bar.value > 0.999 ? ">99.9%" : chartText(percentText(bar.value));
}

QString countTextOf(const WeighingBars::Bar& bar) {
    return !bar.rate ? QString() : bar.rate->of == 0 ? QObject::tr("not tried") : chartText(countText(*bar.rate));
}

} // namespace

double WeighingBars::arrange(const QSizeF& room) {
    if (m_bars.empty())
        return 0;
    const double line = style().lineHeight;
    const double top = line + 6;
    const double least = line + 5;
    const auto rows = static_cast<double>(m_bars.size());
    const double rowHeight = std::clamp(std::floor((room.height() - top) / rows), least, 2.4 * line);
    double labelWidth = 0;
    double highest = 0;
    double y = top;
    m_leadingValue = m_countWidth = 0;
    for (const Bar& bar : m_bars) {
        labelWidth = std::max(labelWidth, style().textWidth(chartText(bar.label)) + 2);
        if (bar.rate)
            m_countWidth = std::max(m_countWidth, style().textWidth(countTextOf(bar)) + kColumnGap);
        highest = std::max(highest, !m_showsRates ? 1 : bar.rate && bar.rate->of > 0 ? bar.rate->high() : bar.value);
        m_leadingValue = std::max(m_leadingValue, bar.value);
        const auto describe = [this, &bar] {
            return chartText(bar.label) + (m_showsRates ? QString() : '\n' + shareTextOf(bar, false)) +
                   (bar.rate ? '\n' + chartText(rateText(*bar.rate)) : QString());
        };
        addTarget({{0, y, room.width(), rowHeight}, describe, [] { return Pick(); }});
        y += rowHeight;
    }
    // Widths come in steps, so that the plot holds still while the numbers change.
    const auto stepped = [](double width, double step) { return std::ceil(width / step) * step; };
    m_countWidth = stepped(m_countWidth, 30);
    m_shareWidth = style().textWidth(">99.9%") + kColumnGap + 4;
    const double left = std::min(stepped(labelWidth, 60), room.width() * 0.42) + kColumnGap;
    m_plot = {left, top, std::max(room.width() - left - m_shareWidth - m_countWidth, 40.0), y - top};
    m_ticks = percentTicks(highest, m_plot.width() / 60);
    return top + least * rows; // the rows spread into more room, but do not ask for it
}

void WeighingBars::draw(QPainter& painter, const QRectF& exposed) const {
    for (const AxisTick& tick : m_ticks) {
        painter.fillRect(QRectF(std::round(xOf(tick.value)), m_plot.top(), 1, m_plot.height()), style().grid);
        paintText(painter, {xOf(tick.value) - 30, 2, 60, style().lineHeight}, tick.label, style().faint,
                  Qt::AlignHCenter);
    }
    for (size_t i = 0; i < m_bars.size(); ++i) {
        if (targets()[i].area.intersects(exposed))
            drawBar(painter, m_bars[i], targets()[i].area);
    }
}

void WeighingBars::drawBar(QPainter& painter, const Bar& bar, const QRectF& row) const {
    const auto cell = [&](double left, double width) { return QRectF(left, row.top(), width, row.height()); };
    const bool leads = bar.value > 0 && bar.value >= m_leadingValue;
    const QColor words = m_showsRates || bar.value >= 0.001 ? style().text : style().faint;
    paintText(painter, cell(0, m_plot.left() - kColumnGap), chartText(bar.label), words);
    paintText(painter, cell(m_plot.right() + m_shareWidth, m_countWidth - 2), countTextOf(bar), style().faint,
              Qt::AlignRight);
    painter.setFont(leads ? style().bold : style().font);
    paintText(painter, cell(m_plot.right(), m_shareWidth - 2), shareTextOf(bar, m_showsRates), words, Qt::AlignRight);
    painter.setFont(style().font);

    const double middle = std::round(row.center().y());
    const double half = std::round(std::min(row.height() * 0.3, 9.0));
    if (m_showsRates ? bar.value > 0 : bar.value >= 0.001) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(style().tint(style().accent, leads ? (m_showsRates ? 0.75 : 1) : 0.4));
        painter.drawRoundedRect(
            QRectF(m_plot.left(), middle - half, std::max(xOf(bar.value) - m_plot.left(), 2.0), 2 * half), 2, 2);
    }
    if (!m_showsRates || !bar.rate || bar.rate->of == 0)
        return;
    painter.setPen(QPen(style().text, 1.2));
    paintWhisker(painter, xOf(bar.rate->low()), xOf(bar.rate->high()), middle, 4);
}

} // namespace flakescope
