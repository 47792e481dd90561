#pragma once

#include "tables/Workspace.h"

namespace flakescope {

enum class View : uint8_t { Overview, Timeline, Rates, Crashes, Runs, Compare, Search };

/// It names things by path and id, and so outlives a reload.
struct Selection {
    std::string run;
    LineNumber line = 0;
    std::string group;
    std::shared_ptr<const RunChoice> runs; ///< those behind the number that was clicked

    bool operator==(const Selection&) const = default;
};

/// Where the user is: the view, the one selection and the filter, with a way back.
class Navigator : public QObject {
    Q_OBJECT

public:
    explicit Navigator(Workspace& workspace);

    Workspace& workspace() const { return m_workspace; }
    View view() const { return m_place.view; }
    const Selection& selection() const { return m_place.selection; }
    std::optional<RunId> run() const;
    std::optional<GroupId> group() const;
    /// The one at the selected line.
    std::optional<IncidentRef> incident() const;
    /// What "next" and "previous" step through: the selected runs that the filter admits.
    std::vector<RunLine> chosenRuns() const;

    void show(View view);
    void setFilter(Filter filter);
    /// Keeps the selected runs if this is one of them.
    void selectRun(RunLine place);
    void selectIncident(IncidentRef incident);
    /// Leaves the log pane as it is.
    void selectGroup(GroupId group, std::optional<View> view = {});
    /// Shows the first of them in the log pane. `label` completes "the runs ...".
    void selectRuns(const std::vector<RunLine>& runs, std::string label, std::optional<View> view = {});
    void forgetRuns();
    void closeRun();
    /// Goes to the next or previous crash of all the runs; where none crashed, failure. Wraps around.
    void stepIncident(int direction);

    bool canGoBack() const { return !m_back.empty(); }
    bool canGoForward() const { return !m_forward.empty(); }
    void goBack() { travel(m_back, m_forward); }
    void goForward() { travel(m_forward, m_back); }

signals:
    void viewChanged();
    void selectionChanged();
    void historyChanged();

private:
    struct Place {
        View view = View::Overview;
        Filter filter;
        Selection selection;

        bool operator==(const Place&) const = default;
    };

    const Collection& collection() const { return m_workspace.snapshot()->collection(); }
    Place placeAt(RunLine line) const;
    void go(Place place);
    void arrive(Place place);
    void travel(std::vector<Place>& from, std::vector<Place>& to);
    void startAfresh();

    Workspace& m_workspace;
    Place m_place;
    std::vector<Place> m_back;
    std::vector<Place> m_forward;
};

} // namespace flakescope
