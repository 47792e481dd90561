#include "input/Escapes.h"

#include "input/ColourCodes.h"
#include "text/ByteBlock.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

/// The length of the sequence that `text` starts with; text[0] is ESC.
size_t sequenceLength(std::string_view text) {
    if (text.size() < 2)
        return 1;
    if (text.starts_with("\x1b[8mha:")) // a concealed note, which the next ESC ends
        return std::min(text.find('\x1b', 1), text.size());
    if (text[1] == '[') {
        size_t end = 2;
        while (end < text.size() && text[end] >= 0x20 && text[end] < 0x40)
            ++end;
        return std::min(end + 1, text.size());
    }
    if (text[1] == ']' || text[1] == '_' || text[1] == 'P') { // a string, which BEL or the next ESC ends
        const size_t end = text.find_first_of("\a\x1b", 2);
        return end == std::string_view::npos ? 2 : end + (text[end] == '\a' ? 1 : 0);
    }
    if (text[1] == '(' || text[1] == ')')
        return std::min<size_t>(3, text.size());
    return contains("\\=>78M", text.substr(1, 1)) ? 2 : 1;
}

void stripSequences(std::string_view text, std::string& buffer) {
    buffer.clear();
    size_t lineEnd = 0; // no sequence runs past it
    for (size_t at = 0; at < text.size();) {
        const size_t escape = findAny<'\x1b'>(text, at);
        buffer.append(text.data() + at, escape - at);
        if (escape >= lineEnd)
            lineEnd = findAny<'\n'>(text, escape);
        at = escape + (escape < text.size() ? sequenceLength(text.substr(escape, lineEnd - escape)) : 0);
    }
}

/// The last byte of the next no-break space, in UTF-8 or Latin-1. In UTF-8 that byte also ends other characters.
size_t findNoBreakSpace(std::string_view text, size_t from = 0) {
    size_t at = text.find('\xa0', from);
    while (at != std::string_view::npos && at > from && text[at - 1] != '\xc2' &&
           static_cast<unsigned char>(text[at - 1]) >= 0x80)
        at = text.find('\xa0', at + 1);
    return at;
}

void replaceNoBreakSpaces(std::string& text) {
    std::string plain;
    size_t done = 0;
    for (size_t at = findNoBreakSpace(text); at != std::string::npos; at = findNoBreakSpace(text, done)) {
        plain.append(text, done, at - done - (at > done && text[at - 1] == '\xc2' ? 1 : 0)) += ' ';
        done = at + 1;
    }
    if (done > 0)
        text = plain.append(text, done);
}

} // namespace

bool hasEscapes(std::string_view text) {
    return text.find('\x1b') != std::string_view::npos || text.find('\0') != std::string_view::npos ||
           findNoBreakSpace(text) != std::string_view::npos;
}

std::string_view stripEscapes(std::string_view text, std::string& buffer) {
    if (!stripColourCodes(text, buffer))
        stripSequences(text, buffer);
    if (buffer.find('\0') != std::string::npos)
        std::erase(buffer, '\0');
    replaceNoBreakSpaces(buffer);
    return buffer;
}

} // namespace flakescope
