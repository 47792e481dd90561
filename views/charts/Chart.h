#pragma once

#include "snapshot/Snapshot.h"
#include "views/charts/Style.h"

#include <QRectF>

#include <functional>

namespace flakescope {

/// What a part of a chart stands for.
struct Pick {
    std::vector<RunLine> runs;
    std::string label;            ///< completes "the runs ..."; empty for a single mark
    std::optional<GroupId> group; ///< set where the group itself is meant, not its runs
};

/// A part of a chart that can be pointed at, or reached by keyboard.
struct Target {
    QRectF area;
    std::function<QString()> describe;
    std::function<Pick()> pick;
};

/// Painted with QPainter alone, so the window and the PDF draw it with the same code. Lengths are logical pixels.
class Chart {
public:
    Chart() = default;
    Chart(const Chart&) = delete;
    Chart& operator=(const Chart&) = delete;
    virtual ~Chart() = default;

    /// Call before all else, and again when the style or the room changes. `room`'s height is only an offer.
    /// Returns the height that the chart takes.
    double layOut(const Style& style, const QSizeF& room);
    /// It may leave out what is outside `exposed`.
    void paint(QPainter& painter, const QRectF& exposed) const;

    /// Where targets overlap, the later one wins.
    virtual std::optional<Target> targetAt(const QPointF& point) const;
    /// The nearest target in a direction, such as (1, 0). From a null rectangle, the first.
    virtual std::optional<Target> neighbour(const QRectF& from, const QPoint& direction) const;
    /// Where to ring the selected run, if the chart shows it.
    virtual std::optional<QRectF> areaOf(RunLine /*selected*/) const { return std::nullopt; }
    const std::vector<Target>& targets() const { return m_targets; }

protected:
    virtual double arrange(const QSizeF& room) = 0;
    virtual void draw(QPainter& painter, const QRectF& exposed) const = 0;

    const Style& style() const { return *m_style; }
    void addTarget(Target target) { m_targets.push_back(std::move(target)); }

private:
    std::optional<Style> m_style;
    std::vector<Target> m_targets;
};

/// Marks with their meanings, in as many rows as they need.
class Legend {
public:
    struct Entry {
        Look look;
        QString label;
        QRectF area;
    };

    /// Returns the height.
    double arrange(const Style& style, std::vector<Entry> entries, const QRectF& room);
    void draw(QPainter& painter, const Style& style) const;
    const std::vector<Entry>& entries() const { return m_entries; }

private:
    std::vector<Entry> m_entries;
};

/// "trial7.txt: crashed", and what happened, for a tooltip.
QString describeRun(const Collection& collection, RunId run);

} // namespace flakescope
