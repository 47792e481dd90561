#pragma once

#include "tables/Navigator.h"
#include "views/charts/Chart.h"

#include <QWidget>

namespace flakescope {

/// Shows a Chart, with tooltips, and selects what is clicked. The arrow keys move between its targets, and Enter
/// clicks. It is as tall as the chart asks to be.
class ChartView : public QWidget {
    Q_OBJECT

public:
    ChartView(Navigator& navigator, const QString& name, QWidget* parent = nullptr);

    /// `owner` is the collection that the chart's picks refer to. It may be null if there is a pick handler.
    void setChart(std::unique_ptr<Chart> chart, std::shared_ptr<const Collection> owner);
    const Chart* chart() const { return m_chart.get(); }
    /// The view to bring up when several runs are picked.
    void setViewForRuns(View view) { m_viewForRuns = view; }
    /// Does this with a pick, in place of selecting it.
    void setPickHandler(std::function<void(const Pick&)> handler) { m_handler = std::move(handler); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    Navigator& navigator() const { return m_navigator; }
    void layOut();
    const QRectF& cursorArea() const { return m_cursor; }

private:
    void activate(const Target& target);
    void moveCursor(const QPoint& direction);

    Navigator& m_navigator;
    std::unique_ptr<Chart> m_chart;
    std::shared_ptr<const Collection> m_owner;
    std::optional<View> m_viewForRuns;
    std::function<void(const Pick&)> m_handler;
    QRectF m_hovered;
    QRectF m_cursor; ///< the target that the keyboard is on
    bool m_showsCursor = false;
};

} // namespace flakescope
