#include "views/diff/DiffModel.h"

#include "report/DiffReport.h"
#include "tables/QtText.h"
#include "text/Strings.h"

namespace flakescope {

void DiffModel::setDiff(std::shared_ptr<const BacktraceDiff> diff, bool foldsHarness) {
    beginResetModel();
    m_diff = std::move(diff);
    m_rows.clear();
    const Alignment& alignment = m_diff->alignment;
    size_t fold = 0;
    for (size_t i = 0; i < alignment.rows.size();) {
        if (foldsHarness && fold < alignment.folds.size() && alignment.folds[fold].first == i) {
            m_rows.push_back({fold, true});
            i += alignment.folds[fold++].count;
        } else {
            m_rows.push_back({i++});
        }
    }
    endResetModel();
}

const AlignedRow* DiffModel::framesAt(int row) const {
    return m_rows.at(row).isFold ? nullptr : &m_diff->alignment.rows[m_rows[row].index];
}

const Fold* DiffModel::foldAt(int row) const {
    return m_rows.at(row).isFold ? &m_diff->alignment.folds[m_rows[row].index] : nullptr;
}

const FrameCell* DiffModel::cellAt(const QModelIndex& index) const {
    const AlignedRow* const frames = framesAt(index.row());
    if (!frames)
        return nullptr;
    const std::optional<FrameCell>& cell = frames->cells.at(index.column());
    return cell ? &*cell : nullptr;
}

const Frame* DiffModel::frameAt(const QModelIndex& index) const {
    const FrameCell* const cell = cellAt(index);
    return cell ? &m_diff->sides.at(index.column()).frames()[cell->depth] : nullptr;
}

void DiffModel::toggle(int row) {
    const Fold& fold = *foldAt(row);
    const int last = row + static_cast<int>(fold.count);
    m_rows[row].isOpen = !m_rows[row].isOpen;
    if (m_rows[row].isOpen) {
        beginInsertRows({}, row + 1, last);
        m_rows.insert(m_rows.begin() + row + 1, fold.count, {});
        for (size_t i = 0; i < fold.count; ++i)
            m_rows[row + 1 + i].index = fold.first + i;
        endInsertRows();
    } else {
        beginRemoveRows({}, row + 1, last);
        m_rows.erase(m_rows.begin() + row + 1, m_rows.begin() + last + 1);
        endRemoveRows();
    }
    emit dataChanged(index(row, 0), index(row, 1));
}

int DiffModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int DiffModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 2;
}

QString DiffModel::describe(const QModelIndex& index) const {
    const Frame* const frame = frameAt(index);
    if (!frame)
        return foldAt(index.row()) ? tr("Click or press Enter to open or close") : tr("No such frame on this side");
    const DiffSide& side = m_diff->sides.at(index.column());
    const Change change = framesAt(index.row())->change;
    QStringList lines{
        change == Change::Same      ? tr("The same on both sides")
        : change == Change::Changed ? tr("Changed")
                                    : tr("On this side only"),
        oneLine(shortened(frame->function, 1000)), oneLine(frame->file), oneLine(frame->module),
        tr("Line %1 of %2").arg(QString::number(frame->logLine), oneLine(side.run().pathOf(side.incident().artifact)))};
    lines.removeAll(QString());
    return lines.join('\n');
}

QVariant DiffModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (role == Qt::ToolTipRole)
        return toolTipOf(describe(index));
    if (role == Qt::AccessibleDescriptionRole)
        return describe(index);
    if (role != Qt::DisplayRole && role != Qt::AccessibleTextRole)
        return {};
    if (const Fold* const fold = foldAt(index.row())) {
        Fold own; // this side's share of it
        for (const AlignedRow& row : std::span(m_diff->alignment.rows).subspan(fold->first, fold->count)) {
            const bool isOwn = row.cells.at(index.column()).has_value();
            own.count += isOwn ? 1 : 0;
            own.differing += isOwn && row.change != Change::Same ? 1 : 0;
        }
        return qt((m_rows[index.row()].isOpen ? "▾ " : "▸ ") + (own.count > 0 ? foldText(own) : ""));
    }
    const FrameCell* const cell = cellAt(index);
    return cell ? qt(cell->text) : QString();
}

QVariant DiffModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == 0 ? tr("Left") : tr("Right");
}

} // namespace flakescope
