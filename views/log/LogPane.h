#pragma once

#include "search/Search.h"
#include "tables/Navigator.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace flakescope {

class LogView;
class QueryEdit;

/// The selected run's log at the selected line, under a bar that says which run it is and searches it.
class LogPane : public QWidget {
    Q_OBJECT

public:
    explicit LogPane(Navigator& navigator);

    LogView& view() const { return *m_view; }
    void focusSearch();
    /// Marks the hits without moving to one.
    void setQuery(const Query& query);
    void stepHit(int direction);
    /// Through the runs behind the number that was clicked.
    void stepRun(int direction);
    bool isBusy() const { return m_opening.isRunning() || m_searching.isRunning(); }

private:
    void showSelection();
    void showHeader(const AnalysedRun& run);
    void open(const AnalysedRun& run);
    void search(bool moves);
    void showHitCount();

    Navigator& m_navigator;
    LogView* m_view;
    QLabel* m_title;
    QLabel* m_detail;
    QLabel* m_note;
    QWidget* m_stepper;
    QLabel* m_position;
    QueryEdit* m_query;
    QLabel* m_hitCount;
    std::shared_ptr<const Artifact> m_source;
    std::shared_ptr<const LogText> m_log;
    Selection m_shown;
    bool m_owesJump = false;
    std::vector<LineNumber> m_hits;
    LatestJob m_opening;
    LatestJob m_searching;
};

} // namespace flakescope
