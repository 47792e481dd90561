#pragma once

#include "search/Search.h"
#include "tables/Navigator.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace flakescope {

class LogView;
class QueryEdit;

/// The selected file of the selected run, at the selected line. The bar above it says which run it is, offers the
/// run's other files, and searches.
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
    void showHeader(const Collection& all, RunLine place);
    void chooseFile();
    /// Does nothing if the text and its marks are those that are shown.
    void open(const AnalysedRun& run, ArtifactId file, bool isOtherFile);
    void showLog(std::shared_ptr<const LogText> log);
    void showNote(const QString& note);
    void search(bool moves);
    void showHitCount();

    Navigator& m_navigator;
    LogView* m_view;
    QLabel* m_title;
    QComboBox* m_files;
    QLabel* m_detail;
    QLabel* m_note;
    QWidget* m_stepper;
    QLabel* m_position;
    QueryEdit* m_query;
    QLabel* m_hitCount;
    std::shared_ptr<const Artifact> m_source;
    std::shared_ptr<const LogText> m_log;
    std::map<LineNumber, Outcome> m_marks;
    Selection m_shown;
    std::optional<LineNumber> m_awaitedLine; ///< to go to once the file is open
    std::vector<LineNumber> m_hits;
    LatestJob m_opening{this};
    LatestJob m_searching{this};
};

} // namespace flakescope
