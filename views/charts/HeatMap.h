#pragma once

#include "stats/Breakdown.h"
#include "views/charts/Chart.h"

namespace flakescope {

/// Tests down, runs across. Runs that are closer than a few pixels share a cell, which shows the worst of them.
class HeatMap final : public Chart {
public:
    HeatMap(SharedSnapshot snapshot, std::shared_ptr<const TestRows> tests, std::shared_ptr<const TestMatrix> matrix);

    std::optional<Target> targetAt(const QPointF& point) const override;
    std::optional<Target> neighbour(const QRectF& from, const QPoint& direction) const override;
    QRectF cellArea(size_t row, size_t column) const;
    size_t columnCount() const { return m_columns; }

private:
    double arrange(const QSizeF& room) override;
    void draw(QPainter& painter, const QRectF& exposed) const override;
    void drawCell(QPainter& painter, const QRectF& area, TestMatrix::Cell cell) const;
    /// The first of the matrix's columns that a shown column covers.
    size_t startOf(size_t column) const { return column * m_matrix->columnCount() / m_columns; }
    TestMatrix::Cell cellAt(size_t row, size_t column) const;

    SharedSnapshot m_snapshot;
    std::shared_ptr<const TestRows> m_tests;
    std::shared_ptr<const TestMatrix> m_matrix;
    Legend m_legend;
    QRectF m_grid;
    size_t m_columns = 0;
    double m_rowHeight = 0;
};

} // namespace flakescope
