#include "views/diff/DiffView.h"

#include "report/DiffReport.h"
#include "tables/QtText.h"
#include "views/Highlighter.h"
#include "views/charts/Style.h"

#include <QAbstractItemDelegate>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace flakescope {
namespace {

constexpr int kMostLines = 4;
constexpr int kPadding = 3;
constexpr int kGutterLetters = 6;

/// The font is monospaced and lines break anywhere, so that a row's height follows from its length alone.
struct Grid {
    Grid(const QFont& mono, int width)
        : letter(QFontMetricsF(mono).horizontalAdvance('x')), lineHeight(QFontMetrics(mono).height()),
          columns(std::max(8, static_cast<int>((width - kPadding) / letter) - kGutterLetters)) {}

    double letter;
    int lineHeight;
    int columns;
};

class FrameDelegate : public QAbstractItemDelegate {
public:
    FrameDelegate(const DiffModel& model, QObject* parent) : QAbstractItemDelegate(parent), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {100, option.fontMetrics.height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Style style(option.palette, option.font);
        painter->save();
        painter->setClipRect(option.rect);
        if (m_model.cellAt(index)) {
            paintFrame(*painter, option.rect, style, index);
        } else if (m_model.foldAt(index.row())) {
            painter->fillRect(option.rect, style.tint(style.text, 0.06));
            painter->setFont(style.font);
            paintText(*painter, option.rect.adjusted(12, 0, 0, 0), index.data().toString(), style.faint);
        } else {
            painter->fillRect(option.rect, style.background);
            painter->fillRect(option.rect, QBrush(style.grid, Qt::BDiagPattern));
        }
        if (option.state.testFlag(QStyle::State_Selected)) {
            QColor veil = style.accent;
            veil.setAlpha(50);
            painter->fillRect(option.rect, veil);
        }
        painter->setPen(style.grid);
        if (index.column() == 1)
            painter->drawLine(option.rect.topLeft(), option.rect.bottomLeft());
        painter->setPen(style.accent);
        if (option.state.testFlag(QStyle::State_HasFocus))
            painter->drawRect(QRectF(option.rect).adjusted(0.5, 0.5, -1, -1));
        painter->restore();
    }

private:
    static std::pair<QColor, QString> lookOf(Change change, const Style& style) {
        switch (change) {
        case Change::Changed:
            return {QColor(0xe6, 0x9f, 0), "~"};
        case Change::OnlyLeft:
            return {QColor(0xd5, 0x4e, 0x30), "−"};
        case Change::OnlyRight:
            return {QColor(0, 0x9e, 0x73), "+"};
        case Change::Same:
            break;
        }
        return {style.background, {}};
    }

    void paintFrame(QPainter& painter, const QRect& area, const Style& style, const QModelIndex& index) const {
        const AlignedRow& row = *m_model.framesAt(index.row());
        const FrameCell& cell = *m_model.cellAt(index);
        const auto [colour, sign] = lookOf(row.change, style);
        painter.fillRect(area, style.tint(colour, 0.14));
        const Grid grid(style.mono, area.width());
        const QRectF gutter(area.left() + kPadding, area.top() + kPadding, (kGutterLetters - 1) * grid.letter,
                            grid.lineHeight);
        painter.setFont(style.mono);
        painter.setPen(style.faint);
        painter.drawText(gutter, Qt::AlignRight, QString::number(cell.depth));
        painter.setPen(style.text);
        painter.drawText(gutter, Qt::AlignLeft, sign);

        QString text = qt(cell.text);
        if (const int room = kMostLines * grid.columns; text.size() > room)
            text = text.left(room - 1) + u'…';
        QList<QTextLayout::FormatRange> formats;
        if (!row.isHarness)
            formats = highlight(text, style.isDark);

        for (const auto& [from, to] : cell.marks) {
            const auto lettersIn = [&](size_t bytes) {
                return static_cast<int>(qt(std::string_view(cell.text).substr(0, bytes)).size());
            };
            QTextCharFormat format;
            format.setBackground(style.tint(colour, 0.45));
            format.setForeground(style.text);
            format.setFontWeight(QFont::Bold);
            formats.append({lettersIn(from), lettersIn(to) - lettersIn(from), format});
        }
        QTextLayout layout(text, style.mono);
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAnywhere);
        layout.setTextOption(wrapping);
        layout.setFormats(formats);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth((grid.columns + 0.5) * grid.letter);
            line.setPosition(QPointF(0, line.lineNumber() * grid.lineHeight));
        }
        layout.endLayout();
        painter.setPen(row.isHarness ? style.faint : style.text);
        layout.draw(&painter, {area.left() + kGutterLetters * grid.letter, gutter.top()});
    }

    const DiffModel& m_model;
};

} // namespace

DiffView::DiffView() {
    setAccessibleName(tr("Backtrace diff"));
    setModel(&m_model);
    setItemDelegate(new FrameDelegate(m_model, this));
    setShowGrid(false);
    setFrameShape(NoFrame);
    setTabKeyNavigation(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (selectedIndexes().size() <= 1)
            choose(index);
    });
}

void DiffView::setDiff(std::shared_ptr<const BacktraceDiff> diff, bool foldsHarness) {
    m_model.setDiff(std::move(diff), foldsHarness);
    fitRows();
    scrollToTop();
}

void DiffView::fitRows() {
    const Grid grid(Style(palette(), font()).mono, viewport()->width() / 2);
    for (int row = 0; row < m_model.rowCount(); ++row) {
        size_t longest = 1;
        for (int column = 0; column < 2; ++column) {
            if (const FrameCell* const cell = m_model.cellAt(m_model.index(row, column)))
                longest = std::max(longest, cell->text.size());
        }
        const int lines = std::min(kMostLines, static_cast<int>(longest - 1) / grid.columns + 1);
        setRowHeight(row, lines * grid.lineHeight + 2 * kPadding);
    }
}

void DiffView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitRows();
}

void DiffView::choose(const QModelIndex& index) {
    if (m_model.foldAt(index.row())) {
        m_model.toggle(index.row());
        fitRows();
    } else if (const Frame* const frame = m_model.frameAt(index)) {
        emit frameChosen(static_cast<size_t>(index.column()), frame->logLine);
    }
}

void DiffView::copySelection() const {
    QModelIndexList selected = selectedIndexes();
    std::sort(selected.begin(), selected.end());
    const bool isOneSide =
        std::ranges::all_of(selected, [&](const QModelIndex& index) { return index.column() == selected[0].column(); });
    QStringList lines;
    int lastRow = -1;
    for (const QModelIndex& index : selected) {
        if (std::exchange(lastRow, index.row()) == index.row())
            continue;
        if (const AlignedRow* const frames = m_model.framesAt(index.row()); frames && !isOneSide) {
            for (const std::string& line : unifiedLines(*frames))
                lines << qt(line);
        } else if (const QString text = index.data().toString(); !text.isEmpty()) {
            lines << text;
        }
    }
    if (!lines.isEmpty())
        QGuiApplication::clipboard()->setText(lines.join('\n'));
}

void DiffView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (currentIndex().isValid() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space))
        choose(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

} // namespace flakescope
