#pragma once

// The real main window, and ways to use it as a person would.

#include "app/gui/MainWindow.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"
#include "views/ChartView.h"
#include "views/TableView.h"
#include "views/log/LogPane.h"
#include "views/log/LogView.h"

#include <QAction>
#include <QLabel>
#include <QRegularExpression>
#include <QTabBar>
#include <QTabWidget>
#include <QTextDocumentFragment>

#include <stdexcept>

namespace flakescope::test {

class Window : public MainWindow {
public:
    Window() {
        resize(1280, 720);
        show();
        activateWindow();
    }

    explicit Window(const std::string& path) : Window() {
        open({qs(path)});
        settle();
    }

    bool isIdle() {
        return std::ranges::none_of(findChildren<LatestJob*>(), &LatestJob::isRunning) &&
               std::ranges::none_of(workspace().findChildren<LatestJob*>(), &LatestJob::isRunning);
    }

    /// Waits for all work in the background.
    void settle() {
        if (!QTest::qWaitFor(
                [&] {
                    QCoreApplication::processEvents();
                    return isIdle();
                },
                60'000))
            throw std::runtime_error("the window never came to rest");
        QCoreApplication::processEvents();
    }

    /// By its accessible name; a visible one if there is one.
    template <typename Widget = QWidget>
    Widget& widget(const QString& name) const {
        Widget* found = nullptr;
        for (QWidget* any : findChildren<QWidget*>()) { // Qt can look only for a class that has Q_OBJECT
            auto* const child = dynamic_cast<Widget*>(any);
            if (child && child->accessibleName() == name && (!found || child->isVisible()))
                found = child;
        }
        if (!found)
            throw std::runtime_error("there is no widget called " + name.toStdString());
        return *found;
    }

    QString textOf(const QString& name) const {
        const QLabel& label = widget<QLabel>(name);
        return label.textFormat() == Qt::RichText ? QTextDocumentFragment::fromHtml(label.text()).toPlainText()
                                                  : label.text();
    }

    void trigger(const QString& menuText) {
        for (QAction* action : findChildren<QAction*>()) {
            if (action->text().remove('&') == menuText && action->isEnabled()) {
                action->trigger();
                settle();
                return;
            }
        }
        throw std::runtime_error("there is no enabled action " + menuText.toStdString());
    }

    /// Clicks the last target of the chart whose description has `part`.
    void clickTarget(const QString& chart, const QString& part) {
        auto& view = widget<ChartView>(chart);
        const std::vector<Target>& targets = view.chart()->targets();
        const auto found = std::find_if(targets.rbegin(), targets.rend(),
                                        [&](const Target& target) { return target.describe().contains(part); });
        if (found == targets.rend())
            throw std::runtime_error("the chart has no target " + part.toStdString());
        QTest::mouseClick(&view, Qt::LeftButton, {}, found->area.center().toPoint());
        settle();
    }

    void click(const QString& name) {
        QTest::mouseClick(&widget(name), Qt::LeftButton);
        settle();
    }

    void clickTab(const QString& tabs, const QString& title) {
        QTabBar* const bar = widget<QTabWidget>(tabs).tabBar();
        int tab = 0;
        while (tab < bar->count() && bar->tabText(tab) != title)
            ++tab;
        if (tab == bar->count())
            throw std::runtime_error("there is no tab " + title.toStdString());
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
        settle();
    }

    void clickRow(const QString& table, int row, Qt::KeyboardModifiers modifiers = {}) {
        auto& view = widget<TableView>(table);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                          view.visualRect(view.model()->index(row, 0)).center());
        settle();
    }

    /// Follows the first link of the label whose text has `part`.
    void follow(const QString& label, const QString& part) {
        auto& shown = widget<QLabel>(label);
        static const QRegularExpression kLink("<a href=\"([^\"]*)\"[^>]*>(.*?)</a>");
        for (const QRegularExpressionMatch& link : kLink.globalMatch(shown.text())) {
            if (link.captured(2).contains(part)) {
                emit shown.linkActivated(link.captured(1));
                settle();
                return;
            }
        }
        throw std::runtime_error("there is no link " + part.toStdString());
    }

    /// What the banner says has gone wrong; empty if it does not show.
    QString problems() const { return widget("Problems").isVisible() ? textOf("Problems") : QString(); }
    std::optional<IncidentRef> incident() { return navigator().selection().incidentIn(snapshot().collection()); }
    QString currentLine() const { return logPane().view().textOf(logPane().view().currentLine()); }
    const Snapshot& snapshot() { return *workspace().snapshot(); }
};

} // namespace flakescope::test
