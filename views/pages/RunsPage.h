#pragma once

#include "views/pages/Page.h"

namespace flakescope {

class RichLabel;
class TableView;

/// Every run that the filter admits, or those behind the number that was clicked.
class RunsPage : public Page {
    Q_OBJECT

public:
    explicit RunsPage(Navigator& navigator);

private:
    void showSnapshot() override;
    void showSelection() override;
    void filterTo(const std::shared_ptr<const RunChoice>& choice);

    RichLabel* m_banner;
    TableView* m_table;
    std::vector<RunId> m_runs;
    std::shared_ptr<const RunChoice> m_choice;
};

} // namespace flakescope
