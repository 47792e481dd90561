#include "views/charts/HeatMap.h"

#include "formats/TestNames.h"
#include "text/Strings.h"

#include <QObject>
#include <QPainter>

#include <cmath>

namespace flakescope {
namespace {

using Cell = TestMatrix::Cell;

Status statusOf(Cell cell) {
    return static_cast<Status>(cell - TestMatrix::kFirstStatus);
}

std::string_view wordFor(Cell cell) {
    return cell == TestMatrix::kNeverReached ? "never reached"
           : cell == TestMatrix::kNotNamed   ? "not named in the log"
                                             : flakescope::wordFor(statusOf(cell));
}

} // namespace

HeatMap::HeatMap(SharedSnapshot snapshot, std::shared_ptr<const TestRows> tests,
                 std::shared_ptr<const TestMatrix> matrix)
    : m_snapshot(std::move(snapshot)), m_tests(std::move(tests)), m_matrix(std::move(matrix)) {}

double HeatMap::arrange(const QSizeF& room) {
    constexpr double kNarrowest = 3;
    constexpr double kWidest = 28;
    const auto longest =
        std::ranges::max_element(m_tests->rows, {}, [](const TestTally& test) { return test.name.size(); });
    const double left = longest == m_tests->rows.end()
                            ? 0
                            : std::min(style().textWidth(chartText(longest->name)) + 16, room.width() * 0.3);
    m_columns =
        std::min(m_matrix->columnCount(), static_cast<size_t>(std::max((room.width() - left) / kNarrowest, 1.0)));
    m_rowHeight = std::ceil(style().lineHeight) + 3;

    std::vector<Legend::Entry> entries;
    for (const Status status : {Status::Crashed, Status::Failed, Status::Error})
        entries.push_back({style().lookOf(status), chartText(flakescope::wordFor(status))});
    entries.push_back(
        {{style().tint(style().lookOf(Status::Passed).colour, 0.35), Shape::Square}, QObject::tr("passed")});
    entries.push_back({{style().tint(style().text, 0.3), Shape::Dot}, QObject::tr("skipped")});
    entries.push_back({{style().faint, Shape::Frame}, QObject::tr("blank: never reached")});
    const double top =
        m_legend.arrange(style(), std::move(entries), {left - 4, 0, room.width() - left, 0}) + style().lineHeight + 6;
    m_grid = {left, top, std::min(room.width() - left, kWidest * static_cast<double>(m_columns)),
              m_rowHeight * static_cast<double>(m_tests->rows.size())};
    return m_grid.bottom() + 4;
}

QRectF HeatMap::cellArea(size_t row, size_t column) const {
    const auto edge = [&](size_t at) {
        return std::round(m_grid.left() + m_grid.width() * static_cast<double>(at) / static_cast<double>(m_columns));
    };
    return {edge(column), std::round(m_grid.top()) + static_cast<double>(row) * m_rowHeight,
            edge(column + 1) - edge(column), m_rowHeight};
}

Cell HeatMap::cellAt(size_t row, size_t column) const {
    return std::ranges::max(m_matrix->row(row).subspan(startOf(column), startOf(column + 1) - startOf(column)));
}

std::optional<Target> HeatMap::targetAt(const QPointF& point) const {
    if (!m_grid.contains(point) || m_columns == 0 || m_tests->rows.empty())
        return std::nullopt;
    const size_t row =
        std::min(static_cast<size_t>((point.y() - m_grid.top()) / m_rowHeight), m_tests->rows.size() - 1);
    const size_t column =
        std::min(static_cast<size_t>((point.x() - m_grid.left()) / m_grid.width() * static_cast<double>(m_columns)),
                 m_columns - 1);
    const std::span<const RunId> runs = m_matrix->runsIn(startOf(column), startOf(column + 1));
    const auto describe = [this, row, column, runs] {
        const std::string& first = m_snapshot->collection()[runs[0]].path;
        return chartText(m_tests->rows[row].name + ": " + std::string(wordFor(cellAt(row, column)))) + '\n' +
               chartText(runs.size() == 1 ? first : "the worst of " + counted(runs.size(), "run") + " from " + first);
    };
    const auto pick = [this, row, column, runs] {
        const Cell shown = cellAt(row, column);
        Pick picked{shown < TestMatrix::kFirstStatus ? atOutcomes(runs) : std::vector<RunLine>()};
        for (const Attempt& attempt : attemptsAt(m_snapshot->collection().runs, runs, *m_tests, row)) {
            if (TestMatrix::cellOf(attempt.status) == shown)
                picked.runs.push_back({attempt.run, attempt.at});
        }
        if (picked.runs.size() > 1)
            picked.label = "of that cell, where " + std::string(shortTestName(m_tests->rows[row].name)) +
                           " is shown as " + std::string(wordFor(shown));
        return picked;
    };
    return Target{cellArea(row, column), describe, pick};
}

std::optional<Target> HeatMap::neighbour(const QRectF& from, const QPoint& direction) const {
    if (m_columns == 0)
        return std::nullopt;
    const QPointF step(direction.x() * m_grid.width() / static_cast<double>(m_columns), direction.y() * m_rowHeight);
    return targetAt(from.isNull() ? cellArea(0, 0).center() : from.center() + step);
}

void HeatMap::drawCell(QPainter& painter, const QRectF& area, Cell cell) const {
    if (cell == TestMatrix::kNeverReached)
        return;
    const Status status = cell == TestMatrix::kNotNamed ? Status::Passed : statusOf(cell);
    const QColor colour = style().lookOf(status).colour;
    // Height tells them apart as well as colour: trouble fills the row, a pass most of it, and a skip is a sliver.
    if (isBad(status))
        painter.fillRect(area.adjusted(0, 0, 0, -1), colour);
    else if (status == Status::Passed)
        painter.fillRect(area.adjusted(0, 2, 0, -3), style().tint(colour, cell == TestMatrix::kNotNamed ? 0.18 : 0.35));
    else
        painter.fillRect(QRectF(area.left(), area.center().y() - 2, area.width(), 3), style().tint(colour, 0.7));
    if (isBad(status) && area.width() >= 10 && area.width() < 30)
        paintMark(painter, area.center(), 8, {style().background, style().lookOf(status).shape});
}

void HeatMap::draw(QPainter& painter, const QRectF& exposed) const {
    m_legend.draw(painter, style());
    if (m_columns == 0)
        return;
    const size_t runs = m_matrix->runsIn(0, m_matrix->columnCount()).size();
    const QString folding =
        runs > m_columns ? QObject::tr("; a cell shows the worst of up to %1").arg((runs + m_columns - 1) / m_columns)
                         : QString();
    paintText(painter, {m_grid.left(), m_grid.top() - style().lineHeight - 3, 600, style().lineHeight},
              QObject::tr("%1, first to last%2").arg(chartText(counted(runs, "run")), folding), style().faint);
    painter.setRenderHint(QPainter::Antialiasing, false);
    const double gap = m_grid.width() / static_cast<double>(m_columns) >= 8 ? 1 : 0;
    const auto first = static_cast<size_t>(std::max((exposed.top() - m_grid.top()) / m_rowHeight - 1, 0.0));
    for (size_t row = first; row < m_tests->rows.size() && cellArea(row, 0).top() < exposed.bottom(); ++row) {
        const TestTally& test = m_tests->rows[row];
        paintText(painter, {4, cellArea(row, 0).top(), m_grid.left() - 12, m_rowHeight}, chartText(test.name),
                  test.rate.hits > 0 ? style().text : style().faint, Qt::AlignLeft, Qt::ElideLeft);
        for (size_t column = 0; column < m_columns;) {
            const Cell cell = cellAt(row, column);
            QRectF area = cellArea(row, column);
            for (++column; gap == 0 && column < m_columns && cellAt(row, column) == cell; ++column)
                area.setRight(cellArea(row, column).right());
            drawCell(painter, area.adjusted(0, 0, -gap, 0), cell);
        }
    }
}

} // namespace flakescope
