// The layout and the targets. RankingPainting.cpp has the drawing.

#include "views/charts/RankingChart.h"

#include "formats/TestNames.h"
#include "text/Strings.h"
#include "views/charts/TestPick.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace flakescope {
namespace {

constexpr double kGap = 16;
constexpr double kMarkRoom = 20;

} // namespace

RankingChart::RankingChart(SharedSnapshot snapshot, TestRanking ranking)
    : m_snapshot(std::move(snapshot)), m_ranking(std::move(ranking)) {
    m_strips.emplace_back(m_snapshot, m_ranking.tests, m_ranking.history);
    for (const std::shared_ptr<const TestMatrix>& history : m_ranking.shareHistories)
        m_strips.emplace_back(m_snapshot, m_ranking.tests, history);

    m_rows.push_back({Row::BadHeading});
    for (size_t test = 0; test < m_ranking.bad; ++test) {
        m_rows.push_back({Row::Test, test});
        for (size_t share = 0; share < m_ranking.shares.size(); ++share)
            m_rows.push_back({Row::Test, test, share});
    }
    if (!m_ranking.slow.empty())
        m_rows.push_back({Row::SlowHeading});
    for (size_t slow = 0; slow < m_ranking.slow.size(); ++slow)
        m_rows.push_back({Row::Slow, slow});
    if (m_ranking.allSteady > 0)
        m_rows.push_back({Row::SteadyHeading});
    for (size_t test = m_ranking.bad; test < m_ranking.tests->rows.size(); ++test)
        m_rows.push_back({Row::Test, test});
}

const TestTally& RankingChart::tallyOf(const Row& row) const {
    return (row.share ? m_ranking.shares[*row.share].rows : m_ranking.tests->rows)[row.index];
}

void RankingChart::arrangeColumns(double width) {
    // Measuring is slow, so only the longest text of a column is measured.
    std::string name;
    std::string count;
    double highest = 0;
    for (const Row& row : m_rows) {
        if (row.kind != Row::Test)
            continue;
        const TestTally& test = tallyOf(row);
        name = std::ranges::max(name, test.name, {}, &std::string::size);
        count = std::ranges::max(count, countText(test.rate), {}, &std::string::size);
        if (test.rate.of > 0 && (row.index < m_ranking.bad || m_ranking.bad == 0))
            highest = std::max(highest, test.rate.high());
    }
    const bool hasTimes = std::ranges::any_of(m_ranking.typical, [](const auto& took) { return took.has_value(); });
    const double duration = hasTimes ? style().textWidth("10 min 10 s") : 0;
    double x = 8;
    const auto next = [&](double length) {
        const Span1d column{std::round(x), std::round(x + length)};
        x += length + kGap;
        return column;
    };
    m_columns.name = next(std::clamp(style().textWidth(chartText(name)) * 1.04 + 50, width * 0.2, width * 0.27));
    m_columns.count = next(style().textWidth(chartText(count)) * 1.04);
    m_columns.share = next(style().textWidth("99.9%"));
    const double rest = std::max(width - x - duration - (hasTimes ? 3 : 2) * kGap - 8, 150.0);
    m_columns.bar = next(rest * 0.26);
    m_columns.history = next(rest * 0.42);
    m_columns.groups = next(rest * 0.32);
    m_columns.duration = next(duration);
    m_ticks = percentTicks(highest, m_columns.bar.length() / 60);
    for (HistoryStrips& strips : m_strips)
        strips.place(m_columns.history.low, m_columns.history.length());
}

double RankingChart::arrange(const QSizeF& room) {
    arrangeColumns(room.width());
    const double line = std::ceil(style().lineHeight);
    const auto leastOf = [&](const Row& row) {
        if (row.kind == Row::Test || row.kind == Row::Slow)
            return line + (row.share ? 6 : 10);
        return row.kind == Row::BadHeading ? line + 10 : 2 * line + 14;
    };
    double least = 0;
    for (const Row& row : m_rows)
        least += leastOf(row);
    const double extra =
        std::clamp(std::floor((room.height() - least) / static_cast<double>(m_rows.size())), 0.0, 2 * line);
    double y = 0;
    for (Row& row : m_rows) {
        row.area = {0, y, room.width(), leastOf(row) + (row.kind == Row::BadHeading ? 0 : extra)};
        y = row.area.bottom();
        if (row.kind == Row::Test)
            addTestTargets(row);
        else if (row.kind == Row::Slow)
            addSlowTarget(row);
    }
    return least;
}

QRectF RankingChart::stripOf(const Row& row) const {
    const double inset = std::round(row.area.height() * 0.18);
    return cell(row, m_columns.history).adjusted(0, inset, 0, -inset);
}

std::vector<QRectF> RankingChart::groupAreas(const Row& row) const {
    const QRectF room = cell(row, m_columns.groups);
    constexpr size_t kMostMarks = 4;
    const size_t count = row.share ? 0 : std::min(m_ranking.groups[row.index].size(), kMostMarks);
    // The commonest has the room that the others' marks leave, for its title.
    std::vector<QRectF> areas;
    for (size_t i = 0; i < count; ++i) {
        const double right = room.right() - static_cast<double>(count - 1 - i) * kMarkRoom;
        areas.emplace_back(QPointF(i == 0 ? room.left() : right - kMarkRoom, room.top()),
                           QPointF(right, room.bottom()));
    }
    return areas;
}

QString RankingChart::describe(const Row& row) const {
    const TestTally& whole = m_ranking.tests->rows[row.index];
    const TestTally& test = tallyOf(row);
    QString text = chartText(whole.name + (whole.members > 1 ? " (" + counted(whole.members, "test") + ')' : "") +
                             (row.share ? ", " + m_ranking.shares[*row.share].value : ""));
    text += '\n' + chartText(test.rate.of > 1 ? rateText(test.rate) : countText(test.rate));
    for (const auto& [status, count] : partsOf(test)) {
        if (count > 0)
            text += '\n' + chartText(withCommas(count) + ' ' + std::string(wordFor(status)));
    }
    if (const std::optional<Duration> took = m_ranking.typical[row.index]; took && !row.share)
        text += QObject::tr("\nusually takes %1").arg(chartText(readableText(*took)));
    return text;
}

void RankingChart::addTestTargets(const Row& row) {
    addTarget({cell(row, {0, m_columns.bar.high + kGap / 2}), [this, &row] { return describe(row); },
               [this, &row] {
                   const FacetShare* const share = row.share ? &m_ranking.shares[*row.share] : nullptr;
                   Pick pick =
                       pickTest(*m_snapshot, share ? share->runs : m_snapshot->runs(), *m_ranking.tests, row.index);
                   pick.label += share ? " on " + share->value : "";
                   return pick;
               }});
    // The keyboard enters a history at its first cell. The others are too many to list.
    if (std::optional<Target> first = stripsOf(row).targetAt(stripOf(row), row.index, stripOf(row).topLeft()))
        addTarget(std::move(*first));
    const std::vector<QRectF> areas = groupAreas(row);
    for (size_t i = 0; i < areas.size(); ++i) {
        const GroupId group = m_ranking.groups[row.index][i];
        addTarget({areas[i], [this, group] { return chartText(m_snapshot->collection()[group].title); },
                   [group] { return Pick{.group = group}; }});
    }
}

void RankingChart::addSlowTarget(const Row& row) {
    const SlowTest& slow = m_ranking.slow[row.index];
    addTarget({row.area,
               [this, &slow] {
                   const SlowTest::Attempt& slowest = slow.attempts.front();
                   return QObject::tr("%1 took %2, and usually takes %3\n%4")
                       .arg(chartText(slow.test.text()), chartText(readableText(slowest.took)),
                            chartText(readableText(slow.median)),
                            chartText(m_snapshot->collection()[slowest.place.run].placeOf(slowest.place.at)));
               },
               [&slow] {
                   Pick pick;
                   for (const SlowTest::Attempt& attempt : slow.attempts)
                       pick.runs.push_back(attempt.place);
                   if (pick.runs.size() > 1)
                       pick.label = "in which " + std::string(shortTestName(slow.test.text())) + " was slow";
                   return pick;
               }});
}

const RankingChart::Row* RankingChart::historyAt(const QPointF& point) const {
    const auto row = std::ranges::upper_bound(m_rows, point.y(), {}, [](const Row& one) { return one.area.bottom(); });
    return row != m_rows.end() && row->kind == Row::Test && cell(*row, m_columns.history).contains(point) ? &*row
                                                                                                          : nullptr;
}

std::optional<Target> RankingChart::targetAt(const QPointF& point) const {
    const Row* const row = historyAt(point);
    return row ? stripsOf(*row).targetAt(stripOf(*row), row->index, point) : Chart::targetAt(point);
}

std::optional<Target> RankingChart::neighbour(const QRectF& from, const QPoint& direction) const {
    const QPointF next(direction.x() > 0 ? from.right() + 1.5 : from.left() - 1.5, from.center().y());
    if (direction.x() != 0 && historyAt(from.center()) && historyAt(next))
        return targetAt(next);
    return Chart::neighbour(from, direction);
}

} // namespace flakescope
