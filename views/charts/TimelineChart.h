#pragma once

#include "views/charts/Axis.h"
#include "views/charts/TimelineData.h"

namespace flakescope {

/// Runs as marks in time, under their rolling rate. Where they are too many for marks, they fold into bins.
class TimelineChart final : public Chart {
public:
    explicit TimelineChart(std::shared_ptr<const TimelineData> data);

    const TimelineData& data() const { return *m_data; }
    Span1d whole() const { return m_whole; }
    Span1d shown() const { return m_shown; }
    /// Kept within the whole. Lay the chart out again afterwards.
    void show(Span1d span);
    double valueAt(double x) const;
    /// From the top of the rate to the bottom of the lanes.
    QRectF plotArea() const { return m_ratePlot.united(m_lanesArea); }
    /// What the axis shows, with its zone.
    QString axisTitle() const;
    bool isBinned() const { return m_isBinned; }
    Pick pickBetween(Span1d span, std::optional<uint32_t> lane = {}) const;
    std::optional<QRectF> areaOf(RunLine selected) const override;

private:
    using Points = std::span<const TimelineData::Point>;

    struct Bin {
        QRectF area;
        std::vector<uint32_t> counts; ///< by category
        uint32_t total = 0;
    };

    double arrange(const QSizeF& room) override;
    void arrangeMarks(Points points);
    void arrangeBins(Points points);
    void draw(QPainter& painter, const QRectF& exposed) const override;
    void drawAxis(QPainter& painter) const;
    void drawRate(QPainter& painter) const;
    void drawBins(QPainter& painter) const;
    void drawFlags(QPainter& painter) const;

    Points pointsIn(Span1d span) const;
    double xOf(double value) const;
    QRectF laneArea(uint32_t lane) const;
    QPointF centreOf(const TimelineData::Point& point) const;
    Look lookOf(uint32_t category) const;

    std::shared_ptr<const TimelineData> m_data;
    Span1d m_whole;
    Span1d m_shown;
    Legend m_legend;
    QRectF m_ratePlot;
    QRectF m_lanesArea;
    std::vector<uint32_t> m_firstRows; ///< of each lane, and then the number of all rows
    bool m_isBinned = false;
    std::vector<Bin> m_bins;
    uint32_t m_fullestBin = 1;
};

} // namespace flakescope
