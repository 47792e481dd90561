#pragma once

#include "views/pages/Page.h"

namespace flakescope {

class ChartView;

/// Did it read everything, how bad is it, and how many distinct problems are there?
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(Navigator& navigator);

private:
    void showSnapshot() override;
    void follow(const QString& target);
    QString totals() const;
    QString notes() const;
    std::string noteOn(const GroupTally& tally) const;

    QLabel* m_headline;
    QLabel* m_totals;
    QLabel* m_notes;
    ChartView* m_outcomes;
    ChartView* m_groups;
    QLabel* m_noGroups;
    bool m_listsAllProblems = false;
};

} // namespace flakescope
