#pragma once

#include "tables/Navigator.h"

#include <QWidget>

class QLabel;

namespace flakescope {

class SuspectsPanel;

/// What a group is, how often it struck, and why its incidents are together.
class GroupHeader : public QWidget {
    Q_OBJECT

public:
    explicit GroupHeader(Navigator& navigator);

    /// `tally` is one of the snapshot's. The header hides while it is null.
    void setGroup(SharedSnapshot snapshot, const GroupTally* tally);

private:
    void selectRuns();
    void copyMarkdown();

    Navigator& m_navigator;
    SharedSnapshot m_snapshot;
    const GroupTally* m_tally = nullptr;
    QLabel* m_title;
    QLabel* m_rate;
    QLabel* m_reason;
    SuspectsPanel* m_suspects;
    LatestJob m_copying{this};
};

} // namespace flakescope
