#pragma once

#include "compare/BacktraceDiff.h"

#include <QAbstractTableModel>

namespace flakescope {

/// An alignment as a column for each side. A fold is a row of its own, with its frames below it while it is open.
class DiffModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setDiff(std::shared_ptr<const BacktraceDiff> diff, bool foldsHarness);
    /// Null for the row of a fold.
    const AlignedRow* framesAt(int row) const;
    /// Null for a row of frames.
    const Fold* foldAt(int row) const;
    /// Null for a gap or a fold.
    const FrameCell* cellAt(const QModelIndex& index) const;
    const Frame* frameAt(const QModelIndex& index) const;
    /// Opens or closes the fold in `row`.
    void toggle(int row);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        size_t index = 0; ///< in the alignment's folds or rows
        bool isFold = false;
        bool isOpen = false;
    };

    QString describe(const QModelIndex& index) const;

    std::shared_ptr<const BacktraceDiff> m_diff;
    std::vector<Row> m_rows;
};

} // namespace flakescope
