#include "tables/TableModel.h"

#include "tables/QtText.h"
#include "text/Strings.h"

#include <algorithm>
#include <numeric>

namespace flakescope {
namespace {

template <typename Key, typename Less>
void sortBy(std::vector<size_t>& order, const std::function<Key(size_t)>& keyOf, Less less, Qt::SortOrder direction) {
    std::vector<Key> keys;
    keys.reserve(order.size());
    std::ranges::transform(order, std::back_inserter(keys), keyOf);
    std::ranges::stable_sort(order, [&](size_t a, size_t b) {
        return direction == Qt::AscendingOrder ? less(keys[a], keys[b]) : less(keys[b], keys[a]);
    });
}

QVariant alignmentOf(const TableModel::Column& column) {
    return static_cast<int>((column.isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

} // namespace

void TableModel::setTable(size_t items, std::vector<Column> columns) {
    beginResetModel();
    m_columns = std::move(columns);
    m_order.resize(items);
    applyOrder();
    endResetModel();
}

void TableModel::applyOrder() {
    std::iota(m_order.begin(), m_order.end(), 0);
    if (m_sortColumn < 0 || m_sortColumn >= columnCount())
        return;
    const Column& column = m_columns[static_cast<size_t>(m_sortColumn)];
    if (column.value)
        sortBy(m_order, column.value, std::less(), m_sortOrder);
    else
        sortBy(m_order, column.text, naturalLess, m_sortOrder);
}

void TableModel::sort(int column, Qt::SortOrder order) {
    emit layoutAboutToBeChanged();
    const std::vector<size_t> oldOrder = m_order;
    m_sortColumn = column;
    m_sortOrder = order;
    applyOrder();
    for (const QModelIndex& kept : persistentIndexList())
        changePersistentIndex(kept, index(rowOf(oldOrder[static_cast<size_t>(kept.row())]), kept.column()));
    emit layoutChanged();
}

int TableModel::rowOf(size_t item) const {
    return static_cast<int>(std::ranges::find(m_order, item) - m_order.begin());
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Column& column = m_columns[static_cast<size_t>(index.column())];
    const size_t item = itemAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return oneLine(column.text(item));
    case Qt::ToolTipRole:
        return column.isNumber ? QString() : toolTipOf(oneLine(column.text(item)));
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case kOutcomeRole:
        return column.mark ? QVariant(static_cast<int>(column.mark(item))) : QVariant();
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = m_columns[static_cast<size_t>(section)];
    return role == Qt::DisplayRole         ? QVariant(column.title)
           : role == Qt::TextAlignmentRole ? alignmentOf(column)
                                           : QVariant();
}

} // namespace flakescope
