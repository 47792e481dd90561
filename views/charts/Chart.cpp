#include "views/charts/Chart.h"

#include <QPainter>

#include <cmath>

namespace flakescope {

double Chart::layOut(const Style& style, const QSizeF& room) {
    m_style = style;
    m_targets.clear();
    return arrange(room);
}

void Chart::paint(QPainter& painter, const QRectF& exposed) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(style().font);
    draw(painter, exposed);
    painter.restore();
}

std::optional<Target> Chart::targetAt(const QPointF& point) const {
    const auto found = std::find_if(m_targets.rbegin(), m_targets.rend(),
                                    [&](const Target& target) { return target.area.contains(point); });
    return found == m_targets.rend() ? std::nullopt : std::optional(*found);
}

std::optional<Target> Chart::neighbour(const QRectF& from, const QPoint& direction) const {
    if (from.isNull())
        return m_targets.empty() ? std::nullopt : std::optional(m_targets.front());
    const Target* best = nullptr;
    double nearest = INFINITY;
    for (const Target& target : m_targets) {
        const QPointF way(target.area.left() - from.left(), target.area.center().y() - from.center().y());
        const double ahead = QPointF::dotProduct(way, direction);
        const double aside = std::abs(direction.x() != 0 ? way.y() : way.x());
        // Sideways keeps to its row; up and down take the next row, wherever its targets are.
        const double distance = direction.x() != 0 ? ahead + aside * 20 : ahead * 20 + aside;
        if (ahead > (direction.x() != 0 ? 0.01 : 3) && distance < nearest) {
            nearest = distance;
            best = &target;
        }
    }
    return best ? std::optional(*best) : std::nullopt;
}

double Legend::arrange(const Style& style, std::vector<Entry> entries, const QRectF& room) {
    m_entries = std::move(entries);
    const double height = style.lineHeight + 6;
    QPointF at = room.topLeft();
    for (Entry& entry : m_entries) {
        const double width = std::min(style.textWidth(entry.label) + 24, std::max(room.width() / 2, 200.0));
        if (at.x() + width > room.right() && at.x() > room.left())
            at = {room.left(), at.y() + height};
        entry.area = {at, QSizeF(width, height)};
        at.rx() += width + 10;
    }
    return at.y() + height - room.top();
}

void Legend::draw(QPainter& painter, const Style& style) const {
    for (const Entry& entry : m_entries) {
        paintMark(painter, {entry.area.left() + 9, entry.area.center().y()}, 10, entry.look);
        paintText(painter, entry.area.adjusted(20, 0, -2, 0), entry.label, style.text);
    }
}

QString describeRun(const Collection& collection, RunId id) {
    const AnalysedRun& run = collection[id];
    QString text = chartText(run.path) + ": " + chartText(wordFor(run.outcome));
    if (run.started)
        text += '\n' + chartText(readableText(*run.started));
    for (uint32_t index = 0; index < std::min<size_t>(run.incidents.size(), 4); ++index)
        text += '\n' + chartText(collection[collection.grouping.groupOf({id, index})].title);
    return text;
}

} // namespace flakescope
