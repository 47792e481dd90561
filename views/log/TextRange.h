#pragma once

#include "run/Ids.h"

#include <algorithm>

namespace flakescope {

struct TextPosition {
    LineNumber line = 0;
    int column = 0;

    auto operator<=>(const TextPosition&) const = default;
};

/// Selected text: from where the selecting began to where it is now.
struct TextRange {
    TextPosition anchor;
    TextPosition cursor;

    bool isEmpty() const { return anchor == cursor; }
    TextPosition first() const { return std::min(anchor, cursor); }
    TextPosition last() const { return std::max(anchor, cursor); }

    /// The columns that it covers of a line of that length.
    std::pair<int, int> columnsIn(LineNumber line, int length) const {
        if (line < first().line || line > last().line)
            return {0, 0};
        return {line == first().line ? std::min(first().column, length) : 0,
                line == last().line ? std::min(last().column, length) : length};
    }
};

} // namespace flakescope
