#pragma once

#include "views/diff/DiffModel.h"

#include <QTableView>

namespace flakescope {

/// The two stacks side by side, with long frames wrapped. Ctrl+C copies the selected frames.
class DiffView : public QTableView {
    Q_OBJECT

public:
    DiffView();

    void setDiff(std::shared_ptr<const BacktraceDiff> diff, bool foldsHarness);
    /// The frames of one side as they are, or of both as a unified diff.
    void copySelection() const;

signals:
    /// By a click or Enter. Side 0 is the left.
    void frameChosen(size_t side, LineNumber logLine);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const QModelIndex& index);
    void fitRows();

    DiffModel m_model;
};

} // namespace flakescope
