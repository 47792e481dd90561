#pragma once

#include "tables/Navigator.h"

#include <QWidget>

class QLabel;

namespace flakescope {

/// A group's suspects as sentences whose numbers lead to their runs, and the commands that may reproduce it.
class SuspectsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SuspectsPanel(Navigator& navigator);
    /// `tally` is one of the snapshot's, or null.
    void setGroup(SharedSnapshot snapshot, const GroupTally* tally);

private:
    void refresh();
    void follow(const QString& target);
    const GroupSuspects* found() const;

    Navigator& m_navigator;
    SharedSnapshot m_snapshot;
    const GroupTally* m_tally = nullptr;
    QLabel* m_text;
};

} // namespace flakescope
