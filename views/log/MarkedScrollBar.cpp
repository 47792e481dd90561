#include "views/log/MarkedScrollBar.h"

#include <QPainter>
#include <QStyleOptionSlider>

namespace flakescope {

void MarkedScrollBar::setMarks(size_t layer, Marks marks, LineNumber lineCount) {
    m_layers.resize(std::max(m_layers.size(), layer + 1));
    m_layers[layer] = std::move(marks);
    m_lineCount = lineCount;
    update();
}

void MarkedScrollBar::setColour(size_t layer, const QColor& colour) {
    if (layer < m_layers.size())
        m_layers[layer].colour = colour;
    update();
}

void MarkedScrollBar::paintEvent(QPaintEvent* event) {
    QScrollBar::paintEvent(event);
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRect groove = style()->subControlRect(QStyle::CC_ScrollBar, &option, QStyle::SC_ScrollBarGroove, this);
    if (m_lineCount == 0 || groove.height() <= 3)
        return;
    QPainter painter(this);
    const double linesPerPixel = static_cast<double>(m_lineCount) / (groove.height() - 3);
    for (const Marks& marks : m_layers) {
        // There can be millions, so all that fall on one pixel are skipped at once.
        for (auto line = marks.lines.begin(); line != marks.lines.end();) {
            const int y = static_cast<int>((*line - 1) / linesPerPixel);
            painter.fillRect(groove.left() + 3, groove.top() + y, groove.width() - 5, 3, marks.colour);
            line = std::upper_bound(line + 1, marks.lines.end(), (y + 1) * linesPerPixel);
        }
    }
}

} // namespace flakescope
