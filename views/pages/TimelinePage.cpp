#include "views/pages/TimelinePage.h"

#include "views/Controls.h"
#include "views/FacetBox.h"
#include "views/TimelineView.h"
#include "views/charts/TestStrip.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QToolButton>

namespace flakescope {

TimelinePage::TimelinePage(Navigator& navigator)
    : Page(navigator), m_colours(comboBox(tr("Colour by"), {tr("outcome"), tr("group")}, [this] { invalidate(); })),
      m_lanes(new FacetBox(tr("Lanes by"), [this] { invalidate(); })),
      m_timeline(new TimelineView(navigator, tr("Runs in time"))),
      m_tests(new ChartView(navigator, tr("Tests of the run"))),
      m_hint(hintLabel(tr(
          "Click a run to see its tests and its log. Drag to filter every view to a range; the wheel zooms, and Shift and drag pans."))) {
    m_tools = toolStrip(
        row({new QLabel(tr("Colour by")), m_colours, new QLabel(tr("  Lanes by")), m_lanes, nullptr,
             toolButton(tr("Filter to This Range"), tr("Filter every view to the runs that the timeline shows"),
                        [this] { m_timeline->filterToShown(); }),
             toolButton("−", tr("Zoom out (-)"), [this] { m_timeline->zoom(1 / 1.6); }),
             toolButton("+", tr("Zoom in (+)"), [this] { m_timeline->zoom(1.6); }),
             toolButton(tr("Show All"), tr("Show all runs (0)"), [this] { m_timeline->showAll(); })},
            kMargin));
    auto* sheet = new QWidget;
    QBoxLayout* above = column(sheet);
    above->setContentsMargins(kMargin, 4, kMargin, 0);
    above->addWidget(m_timeline);
    m_allRuns = scrolling(sheet);
    QBoxLayout* below = column(nullptr);
    below->setContentsMargins(kMargin, 6, kMargin, 6);
    below->addWidget(m_tests);
    below->addWidget(m_hint);
    QBoxLayout* layout = column(content());
    layout->addWidget(m_tools);
    layout->addWidget(m_allRuns, 1);
    layout->addLayout(below);
    layout->addStretch();
    connect(&workspace().suspects(), &SuspectFinder::changed, this, &TimelinePage::invalidate);
}

void TimelinePage::showSnapshot() {
    const bool isOneLog = collection().runs.size() == 1;
    m_tools->setVisible(!isOneLog);
    m_allRuns->setVisible(!isOneLog);
    m_lanes->offer(collection(), true);
    m_building.start(
        [shown = snapshot(), found = workspace().suspects().found(),
         colours = m_colours->currentIndex() == 0 ? ColourBy::Outcome : ColourBy::Group,
         facet = m_lanes->facet()](const std::stop_token&) {
            TimelineData timeline = timelineOfRuns(shown, colours, facet);
            if (found)
                timeline.flagOnsets(*found->snapshot(), found->all());
            return std::make_shared<const TimelineData>(std::move(timeline));
        },
        [this](std::shared_ptr<const TimelineData> timeline) { m_timeline->setData(std::move(timeline)); },
        workspace().reportAs(tr("The timeline could not be made")));
}

void TimelinePage::showSelection() {
    const std::optional<RunId> run =
        collection().runs.size() == 1 ? RunId(0) : navigator().selection().runIn(collection());
    m_tests->setChart(run ? std::make_unique<TestStrip>(snapshot(), *run) : nullptr, snapshot()->sharedCollection());
    m_tests->setVisible(run.has_value());
    m_hint->setVisible(!run);
}

} // namespace flakescope
