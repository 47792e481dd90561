#include "views/pdf/PdfText.h"

#include <QPainter>
#include <QTextBoundaryFinder>

#include <span>

namespace flakescope::pdf {
namespace {

/// A character with its accents.
struct Letter {
    QString text;
    const QFont* font;
    double width;
};

std::vector<Letter> lettersOf(const Text& text, const Face& face) {
    std::vector<Letter> letters;
    for (const Span& span : text) {
        const QFont& font = span.style == Span::Code     ? face.code
                            : span.style == Span::Strong ? face.strong
                                                         : face.plain;
        const QFontMetricsF metrics(font);
        const QString words = QString::fromStdString(plainText({span}));
        QTextBoundaryFinder finder(QTextBoundaryFinder::Grapheme, words);
        for (qsizetype from = 0, to = finder.toNextBoundary(); to > from; from = to, to = finder.toNextBoundary()) {
            QString letter = words.mid(from, to - from);
            if (letter[0].category() == QChar::Other_Format) // it could turn the rest of the line around
                letter = QChar(QChar::ReplacementCharacter);
            const double width =
                letter.size() == 1 ? metrics.horizontalAdvance(letter[0]) : metrics.horizontalAdvance(letter);
            letters.push_back({std::move(letter), &font, width});
        }
    }
    return letters;
}

/// How many letters go on the next line.
size_t lineLength(std::span<const Letter> letters, double width) {
    size_t fitting = 0;
    for (double used = 0; fitting < letters.size() && used + letters[fitting].width <= width + 0.01; ++fitting)
        used += letters[fitting].width;
    if (fitting == letters.size())
        return fitting;
    for (const QStringView marks : {QStringView(u" "), QStringView(u"/\\:,(<["), QStringView(u"_.=&")}) {
        for (size_t length = fitting; length > fitting / 2; --length) {
            if (marks.contains(letters[length - 1].text[0]) && letters[length].text != u":")
                return length;
        }
    }
    return std::max<size_t>(fitting, 1);
}

} // namespace

void TextLine::paint(QPainter& painter, const QPointF& topLeft) const {
    painter.setPen(colour);
    for (const Piece& piece : pieces) {
        painter.setFont(piece.font);
        painter.drawText(topLeft + QPointF(piece.left, baseline), piece.text);
    }
}

std::vector<TextLine> wrap(const Text& text, const Face& face, double width, double hang) {
    const std::vector<Letter> letters = lettersOf(text, face);
    const double baseline = (face.lineHeight + QFontMetricsF(face.plain).capHeight()) / 2;
    std::vector<TextLine> lines;
    std::span<const Letter> rest = letters;
    do {
        TextLine line{{}, face.colour, baseline, lines.empty() ? 0 : hang};
        const size_t length = lineLength(rest, width - line.width);
        const QFont* font = nullptr;
        for (const Letter& letter : rest.first(length)) {
            if (std::exchange(font, letter.font) != letter.font)
                line.pieces.push_back({{}, *letter.font, line.width});
            line.pieces.back().text += letter.text;
            line.width += letter.width;
        }
        lines.push_back(std::move(line));
        rest = rest.subspan(length);
        while (!rest.empty() && rest.front().text == u" ")
            rest = rest.subspan(1);
    } while (!rest.empty());
    return lines;
}

} // namespace flakescope::pdf
