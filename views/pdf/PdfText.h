#pragma once

// Text in lines of a given width. Qt's own wrapping would cut a C++ name or a path at any letter.

#include "report/Document.h"

#include <QColor>
#include <QFont>

class QPainter;
class QPointF;

namespace flakescope::pdf {

/// The fonts of one kind of text.
struct Face {
    QFont plain;
    QFont strong;
    QFont code;
    QColor colour;
    double lineHeight;
};

struct TextLine {
    struct Piece {
        QString text;
        QFont font;
        double left;
    };

    std::vector<Piece> pieces;
    QColor colour;
    double baseline = 0;
    double width = 0;

    void paint(QPainter& painter, const QPointF& topLeft) const;
};

/// At least one line. It breaks at a space, failing that between the parts of a name, and failing that anywhere.
/// The lines after the first are indented by `hang`.
std::vector<TextLine> wrap(const Text& text, const Face& face, double width, double hang = 0);

} // namespace flakescope::pdf
