#pragma once

#include "compare/Comparison.h"
#include "views/ChartView.h"

class QLabel;

namespace flakescope {

/// Shows a comparison: the chart, the verdicts in words and what changed in the environment.
class ComparisonSheet : public QWidget {
    Q_OBJECT

public:
    /// `onPick` gets the runs behind a number that was clicked, and the side that they are on.
    ComparisonSheet(Navigator& navigator, std::function<void(const Pick&, size_t)> onPick);

    void setComparison(std::shared_ptr<const Comparison> comparison);

private:
    QString sides() const;
    QString verdicts() const;
    QString environment() const;
    void follow(const QString& target);

    std::function<void(const Pick&, size_t)> m_onPick;
    std::shared_ptr<const Comparison> m_comparison;
    QLabel* m_headline;
    QLabel* m_sides;
    ChartView* m_chart;
    QLabel* m_verdicts;
    QLabel* m_environment;
    size_t m_pickedSide = kBefore;
    size_t m_mostListed;
};

} // namespace flakescope
