#pragma once

#include "views/ChartView.h"
#include "views/charts/TimelineChart.h"

namespace flakescope {

/// A timeline that can be zoomed (wheel, + and -) and panned (Shift and drag, Page Up and Down). A dragged range
/// becomes part of the filter.
class TimelineView : public ChartView {
    Q_OBJECT

public:
    using ChartView::ChartView;

    /// Keeps the zoom if the filter is the same.
    void setData(std::shared_ptr<const TimelineData> points);
    const TimelineChart* timeline() const { return m_timeline; }
    /// Above 1 zooms in.
    void zoom(double factor, std::optional<double> around = {});
    void showAll();
    void filterToShown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag : uint8_t { None, Pressed, Choosing, Panning };

    void pan(double share);
    void filterTo(Span1d span);

    TimelineChart* m_timeline = nullptr;
    Drag m_drag = Drag::None;
    double m_dragStart = 0;
    double m_dragNow = 0;
};

} // namespace flakescope
