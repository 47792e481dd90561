#pragma once

#include "views/charts/Chart.h"

namespace flakescope {

/// One bar whose parts, the outcomes, add up to all the runs.
class OutcomeBar final : public Chart {
public:
    explicit OutcomeBar(SharedSnapshot snapshot) : m_snapshot(std::move(snapshot)) {}

private:
    double arrange(const QSizeF& room) override;
    void draw(QPainter& painter, const QRectF& exposed) const override;

    SharedSnapshot m_snapshot;
    std::vector<std::pair<Outcome, QRectF>> m_parts;
    Legend m_legend;
};

/// The runs that ended so.
Pick pickOutcome(const Snapshot& snapshot, Outcome outcome);

} // namespace flakescope
