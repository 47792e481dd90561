#include "views/charts/TimelineChart.h"

#include "text/Strings.h"

#include <QObject>
#include <QPainter>

#include <cmath>

namespace flakescope {
namespace {

constexpr double kRowHeight = 12;
constexpr double kLanePadding = 4;
constexpr double kBinWidth = 7;
constexpr double kMarkSize = 10;

} // namespace

TimelineChart::TimelineChart(std::shared_ptr<const TimelineData> data) : m_data(std::move(data)) {
    if (!m_data->points.empty()) {
        const Span1d ends{m_data->points.front().x, m_data->points.back().x};
        const double margin = std::max(ends.length() * 0.015, m_data->hasTimes ? 1000 : 0.5);
        m_whole = {ends.low - margin, ends.high + margin};
    }
    m_shown = m_whole;
}

void TimelineChart::show(Span1d span) {
    const double length = std::min(std::max(span.length(), m_data->hasTimes ? 4000.0 : 4.0), m_whole.length());
    const double low = std::max(std::min((span.low + span.high - length) / 2, m_whole.high - length), m_whole.low);
    m_shown = {low, low + length};
}

double TimelineChart::xOf(double value) const {
    return m_lanesArea.left() + (value - m_shown.low) / m_shown.length() * m_lanesArea.width();
}
double TimelineChart::valueAt(double x) const {
    return m_shown.low + (x - m_lanesArea.left()) / m_lanesArea.width() * m_shown.length();
}

TimelineChart::Points TimelineChart::pointsIn(Span1d span) const {
    return {std::ranges::lower_bound(m_data->points, span.low, {}, &TimelineData::Point::x),
            std::ranges::lower_bound(m_data->points, span.high, {}, &TimelineData::Point::x)};
}

QRectF TimelineChart::laneArea(uint32_t lane) const {
    const double lanes = static_cast<double>(m_firstRows.size()) - 1;
    const double rowHeight = (m_lanesArea.height() - lanes * 2 * kLanePadding) / m_firstRows.back();
    return {m_lanesArea.left(), m_lanesArea.top() + m_firstRows[lane] * rowHeight + lane * 2 * kLanePadding,
            m_lanesArea.width(), (m_firstRows[lane + 1] - m_firstRows[lane]) * rowHeight + 2 * kLanePadding};
}

QPointF TimelineChart::centreOf(const TimelineData::Point& point) const {
    const QRectF lane = laneArea(point.lane).adjusted(0, kLanePadding, 0, -kLanePadding);
    const uint32_t rows = m_firstRows[point.lane + 1] - m_firstRows[point.lane];
    const uint32_t row = m_data->categories[point.category].isQuiet ? rows - 1 : point.category % (rows - 1);
    return {xOf(point.x), lane.top() + (row + 0.5) * lane.height() / rows};
}

Look TimelineChart::lookOf(uint32_t category) const {
    return std::visit([this](auto kind) { return style().lookOf(kind); }, m_data->categories[category].kind);
}

Pick TimelineChart::pickBetween(Span1d span, std::optional<uint32_t> lane) const {
    Pick pick;
    const Points points = pointsIn(span);
    for (const TimelineData::Point& point : points) {
        if ((!lane || point.lane == lane) && (pick.runs.empty() || pick.runs.back().run != point.place.run))
            pick.runs.push_back(point.place);
    }
    if (points.empty())
        return pick;
    const std::string from = m_data->placeText(points.front().x, true);
    const std::string to = m_data->placeText(points.back().x, true);
    pick.label =
        "from " + from + " to " + (m_data->hasTimes && to.starts_with(from.substr(0, 10)) ? to.substr(11) : to);
    if (m_data->utcOffset)
        pick.label += ' ' + m_data->zoneText();
    if (lane && !m_data->lanes[*lane].empty())
        pick.label += " on " + m_data->lanes[*lane];
    return pick;
}

double TimelineChart::arrange(const QSizeF& room) {
    const double line = style().lineHeight;
    double left = style().textWidth("100%") + 14;
    for (const std::string& lane : m_data->lanes)
        left = std::max(left, std::min(style().textWidth(chartText(lane)) + 14, 170.0));
    std::vector<Legend::Entry> entries;
    entries.reserve(m_data->categories.size());
    for (uint32_t category = 0; category < m_data->categories.size(); ++category)
        entries.push_back({lookOf(category), chartText(m_data->categories[category].label)});
    const double width = std::max(room.width() - left - 8, 50.0);
    const double top = m_legend.arrange(style(), std::move(entries), {left - 4, 0, width, 0}) + line + 10;

    const auto lanes = static_cast<double>(std::max<size_t>(m_data->lanes.size(), 1));
    const auto troubles =
        static_cast<uint32_t>(std::ranges::count(m_data->categories, false, &TimelineData::Category::isQuiet));
    // A lane has a row for each kind of trouble, if they are few, and one for the rest.
    std::vector<uint32_t> rows(m_data->lanes.size(), 1);
    for (const TimelineData::Point& point : m_data->points) {
        if (!m_data->categories[point.category].isQuiet)
            rows[point.lane] = 1 + std::min(troubles, lanes > 3 ? 1U : lanes > 1 ? 4U : 6U);
    }
    m_firstRows = {0};
    for (const uint32_t count : rows)
        m_firstRows.push_back(m_firstRows.back() + count);
    const double axisHeight = 2 * line + 10;
    const double leastLanes = m_firstRows.back() * kRowHeight + lanes * 2 * kLanePadding;
    const double leastRate = 44;
    const double spare = std::max(room.height() - top - leastRate - 12 - leastLanes - axisHeight, 0.0);
    const double forLanes = std::min(spare * 0.5, leastLanes * 1.2);
    m_ratePlot = {left, top, width, leastRate + spare - forLanes};
    m_lanesArea = {left, m_ratePlot.bottom() + 12, width, leastLanes + forLanes};

    const Points points = pointsIn(m_shown);
    m_isBinned = static_cast<double>(points.size()) > width / 2.5 * std::min(lanes, 3.0);
    m_bins.clear();
    if (m_isBinned)
        arrangeBins(points);
    else
        arrangeMarks(points);
    return top + leastRate + 12 + leastLanes + axisHeight;
}

void TimelineChart::arrangeMarks(Points points) {
    for (const TimelineData::Point& point : points) {
        // As wide as a mark, but no wider than its share of a crowded row.
        const double width = m_data->categories[point.category].isQuiet
                                 ? std::clamp(m_lanesArea.width() / static_cast<double>(points.size()) * 1.8, 4.0, 14.0)
                                 : 14;
        addTarget({{centreOf(point) - QPointF(width / 2, 7), QSizeF(width, 14)},
                   [this, &point] { return describeRun(m_data->snapshot->collection(), point.place.run); },
                   [&point] { return Pick{{point.place}}; }});
    }
}

void TimelineChart::arrangeBins(Points points) {
    const auto columns = static_cast<size_t>(std::max(m_lanesArea.width() / kBinWidth, 1.0));
    const double step = m_shown.length() / static_cast<double>(columns);
    m_bins.assign(columns * m_data->lanes.size(), {{}, std::vector<uint32_t>(m_data->categories.size())});
    m_fullestBin = 1;
    for (const TimelineData::Point& point : points) {
        Bin& bin =
            m_bins[point.lane * columns + std::min(static_cast<size_t>((point.x - m_shown.low) / step), columns - 1)];
        ++bin.counts[point.category];
        m_fullestBin = std::max(m_fullestBin, ++bin.total);
    }
    for (size_t i = 0; i < m_bins.size(); ++i) {
        const auto lane = static_cast<uint32_t>(i / columns);
        const Span1d span{m_shown.low + static_cast<double>(i % columns) * step,
                          m_shown.low + static_cast<double>(i % columns + 1) * step};
        Bin& bin = m_bins[i];
        bin.area = {xOf(span.low), laneArea(lane).top() + 3, xOf(span.high) - xOf(span.low),
                    laneArea(lane).height() - 4};
        const auto describe = [this, &bin, span, lane] {
            const Pick pick = pickBetween(span, lane);
            QString text = chartText(counted(pick.runs.size(), "run") + ' ' + pick.label);
            for (size_t category = 0; category < bin.counts.size(); ++category)
                text +=
                    bin.counts[category] > 0
                        ? '\n' + chartText(withCommas(bin.counts[category]) + ' ' + m_data->categories[category].label)
                        : QString();
            return text;
        };
        if (bin.total > 0)
            addTarget({bin.area, describe, [this, span, lane] { return pickBetween(span, lane); }});
    }
}

std::optional<QRectF> TimelineChart::areaOf(RunLine selected) const {
    const Points points = pointsIn(m_shown);
    const auto point =
        std::ranges::find(points, selected.run, [](const TimelineData::Point& one) { return one.place.run; });
    if (point == points.end())
        return std::nullopt;
    return m_isBinned
               ? QRectF(xOf(point->x) - 4, laneArea(point->lane).top() + 1, 8, laneArea(point->lane).height() - 1)
               : QRectF(centreOf(*point) - QPointF(8, 8), QSizeF(16, 16));
}

void TimelineChart::draw(QPainter& painter, const QRectF& /*exposed*/) const {
    m_legend.draw(painter, style());
    for (uint32_t lane = 0; lane < m_data->lanes.size(); ++lane) {
        const QRectF area = laneArea(lane);
        painter.fillRect(area.adjusted(0, 1, 0, -1), style().tint(style().text, 0.04));
        paintText(painter, {0, area.top(), area.left() - 8, area.height()},
                  m_data->lanes[lane].empty() ? QObject::tr("Runs") : chartText(m_data->lanes[lane]), style().text,
                  Qt::AlignRight, Qt::ElideMiddle);
    }
    drawAxis(painter);
    drawRate(painter);
    if (m_isBinned)
        drawBins(painter);
    for (const TimelineData::Point& point : m_isBinned ? Points() : pointsIn(m_shown))
        paintMark(painter, centreOf(point), m_data->categories[point.category].isQuiet ? kMarkSize - 2 : kMarkSize,
                  lookOf(point.category));
    drawFlags(painter);
}

QString TimelineChart::axisTitle() const {
    if (!m_data->hasTimes)
        return QObject::tr("Runs in the order of their names: the logs give no times");
    const QString from = chartText(m_data->placeText(m_shown.low, true)).left(10);
    const QString to = chartText(m_data->placeText(m_shown.high, true)).left(10);
    QString title = from == to ? QObject::tr("Start of the run, on %1").arg(from)
                               : QObject::tr("Start of the run, from %1 to %2").arg(from, to);
    if (m_data->utcOffset)
        title += QObject::tr(", in %1").arg(chartText(m_data->zoneText()));
    return m_data->assumesUtc ? title + QObject::tr(" (a time without a zone is taken as UTC)") : title;
}

void TimelineChart::drawAxis(QPainter& painter) const {
    const double line = style().lineHeight;
    const double most = m_lanesArea.width() / (style().textWidth("2031-05-06") + 20);
    for (const AxisTick& tick : m_data->hasTimes ? timeTicks(m_shown, most) : numberTicks(m_shown, most)) {
        const double x = xOf(tick.value);
        painter.fillRect(QRectF(std::round(x), m_ratePlot.top(), 1, m_lanesArea.bottom() + 3 - m_ratePlot.top()),
                         style().tint(style().text, 0.09));
        if (x + style().textWidth(tick.label) / 2 < m_lanesArea.right() + 8)
            paintText(painter, {x - 50, m_lanesArea.bottom() + 4, 100, line}, tick.label, style().faint,
                      Qt::AlignHCenter);
    }
    QString title = axisTitle();
    if (m_isBinned)
        title += QObject::tr(". A bar holds up to %1.").arg(chartText(counted(m_fullestBin, "run")));
    paintText(painter, {m_lanesArea.left(), m_lanesArea.bottom() + line + 7, m_lanesArea.width(), line}, title,
              style().faint, Qt::AlignHCenter);
}

void TimelineChart::drawRate(QPainter& painter) const {
    const auto& rolling = m_data->rolling;
    double highest = 0;
    const size_t stride = rolling.size() / 400 + 1;
    for (size_t i = 0; i < rolling.size(); i += stride)
        highest = std::max(highest, rolling[i].second.high());
    const std::vector<AxisTick> ticks = percentTicks(highest, m_ratePlot.height() / 26);
    const auto yOf = [&](double share) {
        return m_ratePlot.bottom() - std::min(share / ticks.back().value, 1.0) * m_ratePlot.height();
    };
    const double line = style().lineHeight;
    paintText(painter, {m_ratePlot.left(), m_ratePlot.top() - line - 5, m_ratePlot.width(), line},
              chartText(m_data->rateTitle), style().faint);
    for (const AxisTick& tick : ticks) {
        painter.fillRect(QRectF(m_ratePlot.left(), std::round(yOf(tick.value)), m_ratePlot.width(), 1), style().grid);
        paintText(painter, {0, yOf(tick.value) - line / 2, m_ratePlot.left() - 8, line}, tick.label, style().faint,
                  Qt::AlignRight);
    }
    // One point in a few pixels is enough, and keeps painting quick however many runs there are.
    QPolygonF middle;
    QPolygonF upper;
    QPolygonF lower;
    for (size_t i = 0; i < rolling.size(); ++i) {
        const auto& [value, rate] = rolling[i];
        const double x = xOf(value);
        const bool isLast = i + 1 == rolling.size() || value > m_shown.high;
        if (!isLast && (rolling[i + 1].first < m_shown.low || (!middle.isEmpty() && x - middle.back().x() < 3)))
            continue;
        middle << QPointF(x, yOf(rate.value()));
        upper << QPointF(x, yOf(rate.high()));
        lower.prepend({x, yOf(rate.low())});
        if (isLast)
            break;
    }
    QColor colour = style().lookOf(m_data->rateOf).colour;
    painter.save();
    painter.setClipRect(m_ratePlot.adjusted(0, -1, 0, 2), painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    painter.drawPolyline(middle);
    colour.setAlpha(36);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(upper + lower);
    painter.restore();
}

void TimelineChart::drawBins(QPainter& painter) const {
    constexpr double kThinnest = 3; // one crash among hundreds of runs must still show
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Bin& bin : m_bins) {
        double bottom = bin.area.bottom();
        const double top = bottom - std::max(bin.area.height() * bin.total / m_fullestBin, kThinnest);
        for (uint32_t category = 0; category < bin.counts.size(); ++category) {
            if (bin.counts[category] == 0)
                continue;
            const bool isQuiet = m_data->categories[category].isQuiet;
            const double height =
                std::max(bin.area.height() * bin.counts[category] / m_fullestBin, isQuiet ? 1 : kThinnest);
            const double from = std::max(bottom - height, isQuiet ? std::min(top, bottom) : bin.area.top());
            painter.fillRect(QRectF(bin.area.left(), from, bin.area.width() - 1, bottom - from),
                             style().tint(lookOf(category).colour, isQuiet ? 0.45 : 1));
            bottom = from;
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void TimelineChart::drawFlags(QPainter& painter) const {
    double top = m_ratePlot.top() + 2;
    for (const TimelineData::Flag& flag : m_data->flags) {
        if (flag.x < m_shown.low || flag.x > m_shown.high || top > m_ratePlot.bottom())
            continue;
        const double x = xOf(flag.x);
        painter.setPen(QPen(style().text, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, m_ratePlot.top()), QPointF(x, m_lanesArea.bottom()));
        // Before an onset the rate is low, so there is room on that side.
        const bool toLeft = x > m_ratePlot.left() + m_ratePlot.width() / 3;
        const QRectF room = toLeft ? QRectF(m_ratePlot.left(), top, x - m_ratePlot.left() - 6, style().lineHeight)
                                   : QRectF(x + 6, top, m_ratePlot.right() - x - 6, style().lineHeight);
        paintText(painter, room, chartText(flag.label), style().text, toLeft ? Qt::AlignRight : Qt::AlignLeft);
        top += style().lineHeight;
    }
}

} // namespace flakescope
