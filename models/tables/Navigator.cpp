#include "tables/Navigator.h"

#include <algorithm>

namespace flakescope {

Navigator::Navigator(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::opened, this, &Navigator::startAfresh);
}

void Navigator::startAfresh() {
    m_back.clear();
    m_forward.clear();
    Place first = collection().runs.size() == 1 ? placeAt({RunId(0)}) : Place();
    first.view = View::Overview;
    first.filter = {};
    first.selection.runs.reset();
    m_place.selection = {};
    arrive(std::move(first));
    emit selectionChanged();
}

std::optional<RunId> Navigator::run() const {
    return m_workspace.snapshot() ? collection().runAt(selection().run) : std::nullopt;
}

std::optional<GroupId> Navigator::group() const {
    return m_workspace.snapshot() ? collection().grouping.withId(selection().group) : std::nullopt;
}

std::optional<IncidentRef> Navigator::incident() const {
    const std::optional<RunId> id = run();
    if (!id)
        return std::nullopt;
    const std::vector<Incident>& incidents = collection()[*id].incidents;
    std::optional<IncidentRef> found;
    for (auto at = std::ranges::lower_bound(incidents, selection().line, {}, &Incident::line);
         at != incidents.end() && at->line == selection().line; ++at) {
        const IncidentRef ref{*id, static_cast<uint32_t>(at - incidents.begin())};
        if (!found || collection()[collection().grouping.groupOf(ref)].id == selection().group)
            found = ref;
    }
    return found;
}

std::vector<RunLine> Navigator::chosenRuns() const {
    std::vector<RunLine> chosen;
    if (!selection().runs || !m_workspace.snapshot())
        return chosen;
    for (const RunId id : m_workspace.snapshot()->runs()) {
        if (const auto found = selection().runs->paths.find(collection()[id].path);
            found != selection().runs->paths.end())
            chosen.push_back({id, found->second});
    }
    return chosen;
}

Navigator::Place Navigator::placeAt(RunLine line) const {
    const AnalysedRun& run = collection()[line.run];
    Place place = m_place;
    Selection& selection = place.selection;
    if (selection.runs && !selection.runs->paths.contains(run.path))
        selection.runs.reset();
    selection.run = run.path;
    selection.line = (line.at.line == 0 && selection.runs ? selection.runs->paths.at(run.path) : line.at).line;
    if (const std::optional<uint32_t> main = run.mainIncident(); selection.line == 0)
        selection.line = main ? run.incidents[*main].line : std::max(run.outcomeAt.line, run.firstLine);
    if (const auto at = std::ranges::find(run.incidents, selection.line, &Incident::line); at != run.incidents.end())
        selection.group =
            collection()[collection().grouping.groupOf({line.run, static_cast<uint32_t>(at - run.incidents.begin())})]
                .id;
    return place;
}

void Navigator::show(View view) {
    Place place = m_place;
    place.view = view;
    go(std::move(place));
}

void Navigator::setFilter(Filter filter) {
    Place place = m_place;
    place.filter = std::move(filter);
    // Typing on in the filter box is one step of the history.
    Filter sameText = place.filter;
    sameText.text = m_place.filter.text;
    if (sameText == m_place.filter && !m_place.filter.text.empty() && !place.filter.text.empty())
        arrive(std::move(place));
    else
        go(std::move(place));
}

void Navigator::selectRun(RunLine place) {
    go(placeAt(place));
}

void Navigator::selectIncident(IncidentRef incident) {
    Place place = placeAt({incident.run, collection()[incident].location()});
    place.selection.group = collection()[collection().grouping.groupOf(incident)].id;
    go(std::move(place));
}

void Navigator::selectGroup(GroupId group, std::optional<View> view) {
    Place place = m_place;
    place.view = view.value_or(place.view);
    place.selection.group = collection()[group].id;
    go(std::move(place));
}

void Navigator::selectRuns(const std::vector<RunLine>& runs, std::string label, std::optional<View> view) {
    Place place = runs.empty() ? m_place : placeAt(runs[0]);
    if (!runs.empty() && runs[0].at.line == 0) { // not the line that earlier selected runs had for it
        const Place kept = std::exchange(m_place, {});
        place.selection = placeAt(runs[0]).selection;
        m_place = kept;
    }
    place.view = view.value_or(place.view);
    place.selection.runs = chooseRuns(collection(), runs, std::move(label));
    go(std::move(place));
}

void Navigator::forgetRuns() {
    Place place = m_place;
    place.selection.runs.reset();
    go(std::move(place));
}

void Navigator::closeRun() {
    Place place = m_place;
    place.selection = {.group = selection().group, .runs = selection().runs};
    go(std::move(place));
}

void Navigator::stepIncident(int direction) {
    const SharedSnapshot& snapshot = m_workspace.snapshot();
    if (!snapshot || snapshot->groups().empty())
        return;
    const IncidentKind kind = collection()[snapshot->groups()[0].group].kind;
    const std::optional<RunId> current = run();
    std::vector<IncidentRef> all;
    std::optional<size_t> before; // how many come before the selected line
    bool isOnOne = false;
    for (const RunId id : snapshot->runs()) {
        if (id == current)
            before = all.size();
        for (uint32_t index = 0; index < collection()[id].incidents.size(); ++index) {
            const Incident& incident = collection()[IncidentRef{id, index}];
            if (incident.kind != kind)
                continue;
            all.push_back({id, index});
            if (id == current && incident.line < selection().line)
                before = all.size();
            isOnOne = isOnOne || (id == current && incident.line == selection().line);
        }
    }
    if (!all.empty())
        selectIncident(all[(before.value_or(0) + (direction < 0 ? all.size() - 1 : isOnOne ? 1 : 0)) % all.size()]);
}

void Navigator::go(Place place) {
    if (place == m_place)
        return;
    constexpr size_t kLongestHistory = 200;
    if (m_back.size() == kLongestHistory)
        m_back.erase(m_back.begin());
    m_back.push_back(m_place);
    m_forward.clear();
    arrive(std::move(place));
}

void Navigator::travel(std::vector<Place>& from, std::vector<Place>& to) {
    if (from.empty())
        return;
    to.push_back(m_place);
    Place place = std::move(from.back());
    from.pop_back();
    arrive(std::move(place));
}

void Navigator::arrive(Place place) {
    const Place left = std::exchange(m_place, std::move(place));
    m_workspace.setFilter(m_place.filter);
    if (left.selection != m_place.selection)
        emit selectionChanged();
    if (left.view != m_place.view)
        emit viewChanged();
    emit historyChanged();
}

} // namespace flakescope
