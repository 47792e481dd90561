#include "views/charts/OutcomeBar.h"

#include "report/Wording.h"
#include "text/Strings.h"

#include <QPainter>

namespace flakescope {

Pick pickOutcome(const Snapshot& snapshot, Outcome outcome) {
    const std::string label = outcome == Outcome::Unknown      ? "with no known outcome"
                              : outcome == Outcome::Incomplete ? "that are incomplete"
                                                               : "that " + std::string(wordFor(outcome));
    return {atOutcomes(snapshot.runsWhere([&](const AnalysedRun& run) { return run.outcome == outcome; })), label};
}

double OutcomeBar::arrange(const QSizeF& room) {
    constexpr double kHeight = 20;
    constexpr double kGap = 2;
    constexpr double kThinnest = 4; // one run in thousands must still show
    const Summary& summary = m_snapshot->summary();
    const auto parts =
        static_cast<double>(std::ranges::count_if(summary.outcomes, [](uint32_t count) { return count > 0; }));
    const double shared = room.width() - parts * (kGap + kThinnest) + kGap;
    std::vector<Legend::Entry> entries;
    m_parts.clear();
    double left = 0;
    for (const Outcome outcome : kOutcomes) {
        if (summary.count(outcome) == 0)
            continue;
        m_parts.emplace_back(outcome,
                             QRectF(left, 0, kThinnest + shared * summary.count(outcome) / summary.runs, kHeight));
        left = m_parts.back().second.right() + kGap;
        entries.push_back({style().lookOf(outcome), chartText(outcomeCountText(summary, outcome))});
    }
    const double legendHeight = m_legend.arrange(style(), std::move(entries), {0, kHeight + 4, room.width(), 0});
    for (size_t i = 0; i < m_parts.size(); ++i) {
        const Legend::Entry& entry = m_legend.entries()[i];
        for (const QRectF& area : {m_parts[i].second, entry.area})
            addTarget({area, [label = entry.label] { return label; },
                       [this, outcome = m_parts[i].first] { return pickOutcome(*m_snapshot, outcome); }});
    }
    return kHeight + 4 + legendHeight;
}

void OutcomeBar::draw(QPainter& painter, const QRectF& /*exposed*/) const {
    painter.setPen(Qt::NoPen);
    for (const auto& [outcome, area] : m_parts) {
        painter.setBrush(style().tint(style().lookOf(outcome).colour, isQuiet(outcome) ? 0.6 : 1));
        painter.drawRoundedRect(area, 2, 2);
    }
    m_legend.draw(painter, style());
}

} // namespace flakescope
