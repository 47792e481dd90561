// How a RankingChart is drawn.

#include "views/charts/RankingChart.h"

#include "text/Strings.h"
#include "views/charts/TestPick.h"

#include <QObject>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace flakescope {
namespace {

QString listedText(size_t listed, size_t all) {
    return listed < all
               ? QObject::tr("the first %1 of %2").arg(chartText(withCommas(listed)), chartText(withCommas(all)))
               : chartText(withCommas(all));
}

double barHeight(const QRectF& row) {
    return std::min(std::round(row.height() * 0.25) * 2, 20.0);
}

} // namespace

void RankingChart::draw(QPainter& painter, const QRectF& exposed) const {
    for (const Row& row : m_rows) {
        if (!row.area.intersects(exposed))
            continue;
        if (!row.share && row.kind != Row::BadHeading)
            painter.fillRect(QRectF(0, row.area.top(), row.area.width(), 1), style().tint(style().text, 0.08));
        if (row.kind == Row::Test)
            drawTest(painter, row);
        else if (row.kind == Row::Slow)
            drawSlow(painter, row);
        else
            drawHeading(painter, row);
    }
}

void RankingChart::drawHeading(QPainter& painter, const Row& row) const {
    Row last = row;
    last.area.setTop(row.area.bottom() - style().lineHeight - 8);
    QString title = QObject::tr("Slow outliers");
    QString count = listedText(m_ranking.slow.size(), m_ranking.allSlow);
    if (row.kind == Row::BadHeading) {
        title = m_ranking.allBad > 0 ? QObject::tr("Tests that went wrong") : QObject::tr("No test went wrong");
        count = m_ranking.allBad > 0 ? listedText(m_ranking.bad, m_ranking.allBad) : QString();
    } else if (row.kind == Row::SteadyHeading) {
        title = QObject::tr("Steady tests");
        count = listedText(m_ranking.tests->rows.size() - m_ranking.bad, m_ranking.allSteady);
    }
    const QRectF room = cell(last, {m_columns.name.low, m_columns.count.high});
    painter.setFont(style().bold);
    paintText(painter, room, title, style().text);
    const double width = QFontMetricsF(style().bold).horizontalAdvance(title);
    painter.setFont(style().font);
    paintText(painter, room.adjusted(width + 8, 0, 0, 0), count, style().faint);
    if (row.kind != Row::BadHeading || m_ranking.allBad > 0)
        drawColumnTitles(painter, last);
}

void RankingChart::drawColumnTitles(QPainter& painter, const Row& row) const {
    const auto title = [&](Span1d column, const QString& text, Qt::Alignment alignment = Qt::AlignLeft) {
        paintText(painter, cell(row, column), text, style().faint, alignment);
    };
    if (m_columns.duration.length() > 0)
        title(m_columns.duration, QObject::tr("Median"), Qt::AlignRight);
    if (row.kind == Row::SlowHeading) {
        title({m_columns.bar.low, m_columns.history.high}, QObject::tr("Slowest attempt, against the test's median"));
        title(m_columns.groups, QObject::tr("In"));
        return;
    }
    title(m_columns.share, QObject::tr("Rate"), Qt::AlignRight);
    title({m_columns.bar.low, m_columns.bar.high - 40}, QObject::tr("95% interval"));
    title(m_columns.bar, m_ticks.back().label, Qt::AlignRight);
    title(m_columns.history, QObject::tr("History, first run to last"));
    if (row.kind == Row::BadHeading)
        title(m_columns.groups, QObject::tr("Groups"));
}

void RankingChart::drawTest(QPainter& painter, const Row& row) const {
    const TestTally& test = tallyOf(row);
    const QRectF name = cell(row, m_columns.name);
    if (row.share) {
        paintText(painter, name.adjusted(20, 0, 0, 0), chartText(m_ranking.shares[*row.share].value), style().faint);
    } else {
        // One attempt cannot tell a broken test from a flaky one.
        const bool isTold = test.health() == Health::NeverRan || (test.rate.hits > 0 && test.rate.of > 1);
        const QString health = isTold ? chartText(wordFor(test.health())) : QString();
        paintText(painter, name.adjusted(0, 0, isTold ? -style().textWidth(health) - 8 : 0, 0),
                  chartText(test.name + (test.members > 1 ? " (" + counted(test.members, "test") + ')' : "")),
                  style().text, Qt::AlignLeft, Qt::ElideMiddle);
        paintText(painter, name, health, style().faint, Qt::AlignRight);
        if (const std::optional<Duration> took = m_ranking.typical[row.index])
            paintText(painter, cell(row, m_columns.duration), chartText(readableText(*took)), style().faint,
                      Qt::AlignRight);
    }
    if (test.rate.of > 0) {
        paintText(painter, cell(row, m_columns.count), chartText(countText(test.rate)), style().faint, Qt::AlignRight);
        paintText(painter, cell(row, m_columns.share), chartText(percentText(test.rate.value())),
                  test.rate.hits > 0 ? style().text : style().faint, Qt::AlignRight);
        drawBar(painter, row);
    }
    stripsOf(row).draw(painter, style(), stripOf(row), row.index, groupColourOf(row));
    drawGroups(painter, row);
}

std::optional<QColor> RankingChart::groupColourOf(const Row& row) const {
    const std::vector<GroupId>& groups = m_ranking.groups[row.index];
    if (groups.size() != 1)
        return groups.empty() ? std::nullopt : std::optional(style().faint);
    return style().lookOf(m_snapshot->collection().grouping.markOf(groups[0])).colour;
}

void RankingChart::drawBar(QPainter& painter, const Row& row) const {
    const TestTally& test = tallyOf(row);
    const double middle = std::round(row.area.center().y());
    const double height = barHeight(row.area);
    painter.fillRect(QRectF(m_columns.bar.low, middle - height / 2, m_columns.bar.length(), height),
                     style().tint(style().text, 0.05));
    double x = m_columns.bar.low;
    for (const auto& [status, count] : partsOf(test)) {
        if (count == 0)
            continue;
        const double width = std::max(xOf(static_cast<double>(count) / test.rate.of) - m_columns.bar.low, 2.0);
        painter.fillRect(QRectF(x, middle - height / 2, width, height),
                         groupColourOf(row).value_or(style().lookOf(status).colour));
        if (width > 16) // the outcome's shape, for those who cannot tell the colour
            paintMark(painter, {x + 8, middle}, 8, {style().background, style().lookOf(status).shape});
        x += width;
    }
    if (test.rate.of < 2)
        return;
    painter.setPen(QPen(test.rate.hits > 0 ? style().text : style().faint, 1.2));
    const double low = xOf(test.rate.low());
    const double high = std::min(xOf(test.rate.high()), m_columns.bar.high);
    painter.drawLines(QList<QLineF>{{low, middle, high, middle}, {low, middle - 3, low, middle + 3}});
    if (test.rate.high() <= m_ticks.back().value) // else it runs off the scale, which is that of the bad tests
        painter.drawLine(QLineF(high, middle - 3, high, middle + 3));
}

void RankingChart::drawGroups(QPainter& painter, const Row& row) const {
    const Collection& all = m_snapshot->collection();
    const std::vector<QRectF> areas = groupAreas(row);
    for (size_t i = 0; i < areas.size(); ++i) {
        const GroupId group = m_ranking.groups[row.index][i];
        paintMark(painter, {areas[i].left() + 9, areas[i].center().y()}, 11,
                  style().lookOf(all.grouping.markOf(group)));
        const size_t groups = m_ranking.groups[row.index].size();
        if (areas[i].width() > 60)
            paintText(painter, areas[i].adjusted(22, 0, -2, 0),
                      chartText(groups > areas.size() ? counted(groups, "group") : all[group].title), style().text);
    }
}

void RankingChart::drawSlow(QPainter& painter, const Row& row) const {
    const SlowTest& slow = m_ranking.slow[row.index];
    const SlowTest::Attempt& slowest = slow.attempts.front();
    paintText(painter, cell(row, m_columns.name), chartText(slow.test.text()), style().text, Qt::AlignLeft,
              Qt::ElideMiddle);
    paintText(painter, cell(row, {m_columns.count.low, m_columns.share.high}),
              chartText(counted(slow.attempts.size(), "attempt")), style().faint, Qt::AlignRight);
    const double height = barHeight(row.area);
    QRectF bar(m_columns.bar.low, std::round(row.area.center().y()) - height / 2, m_columns.bar.length(), height);
    const auto longest =
        std::ranges::max_element(m_ranking.slow, {}, [](const SlowTest& one) { return one.attempts[0].took; });
    const double perMilli = bar.width() / static_cast<double>(longest->attempts[0].took.count());
    bar.setWidth(std::max(static_cast<double>(slowest.took.count()) * perMilli, 4.0));
    painter.fillRect(bar, style().tint(style().accent, 0.35));
    bar.setWidth(std::max(static_cast<double>(slow.median.count()) * perMilli, 2.0));
    painter.fillRect(bar, style().accent);
    QString took = chartText(readableText(slowest.took));
    if (slow.median > Duration())
        took += QObject::tr(", %1 times as long")
                    .arg(chartText(withCommas(static_cast<uint64_t>(std::llround(slow.factor())))));
    paintText(painter, cell(row, m_columns.history), took, style().text);
    paintText(painter, cell(row, m_columns.groups),
              chartText(m_snapshot->collection()[slowest.place.run].placeOf(slowest.place.at)), style().faint,
              Qt::AlignLeft, Qt::ElideMiddle);
    paintText(painter, cell(row, m_columns.duration), chartText(readableText(slow.median)), style().faint,
              Qt::AlignRight);
}

} // namespace flakescope
