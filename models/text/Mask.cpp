#include "text/Mask.h"

#include "text/ByteBlock.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace flakescope {
namespace {

// Every line of a log may be masked, so the bytes are classified 64 at a time, into a bit each.
constexpr size_t kWindow = 64;

/// Finds what masking drops: each word from its first digit on, and each space that follows another.
class Dropper {
public:
    /// For the next window, of which `size` bytes are text. The bytes up to a multiple of 16 can be read.
    uint64_t droppedIn(const char* window, size_t size) {
        uint64_t digits = 0;
        uint64_t letters = 0;
        uint64_t spaces = 0;
        for (size_t at = 0; at < size; at += sizeof(ByteBlock)) {
            const auto bytes = loadAt<ByteBlock>(window + at);
            const ByteBlock lower = bytes | 0x20;
            digits |= uint64_t{bitsOf((bytes > '0' - 1) & ('9' + 1 > bytes))} << at;
            letters |= uint64_t{bitsOf((lower > 'a' - 1) & ('z' + 1 > lower))} << at;
            spaces |= uint64_t{bitsOf(bytes == ' ')} << at;
        }
        // Adding a digit's bit carries through to the end of its word.
        const uint64_t words = digits | letters;
        const uint64_t starts = digits | (words & m_inNumber);
        const uint64_t numbers = (((words + starts) ^ words) | starts) & words;
        const uint64_t repeats = spaces & (spaces << 1 | m_afterSpace);
        m_inNumber = numbers >> (kWindow - 1);
        m_afterSpace = spaces >> (kWindow - 1);
        return numbers | repeats;
    }

private:
    uint64_t m_inNumber = 0; ///< these two are of the last window's last byte
    uint64_t m_afterSpace = 0;
};

bool isWordByte(char c) {
    return isLetter(c) || isDigit(c);
}

/// A word keeps the letters before its first digit, unless it is all hexadecimal. Returns where its '#' goes.
char* withoutHexLetters(const char* start, char* out, std::string_view number) {
    char* first = out;
    while (first > start && isHexDigit(first[-1]))
        --first;
    return (first == start || !isLetter(first[-1])) && std::ranges::all_of(number, isHexDigit) ? first : out;
}

/// May write past the end of what it copies: a copy of a fixed size needs no call.
char* copyRoughly(char* out, const char* from, size_t size) {
    constexpr size_t kStep = 32;
    std::memcpy(out, from, kStep);
    if (size > kStep)
        std::memcpy(out, from, size);
    return out + size;
}

/// Writes '#', unless the number only continues the last one ("1.5", "07:08:09"). A minus sign is part of it.
char* putNumber(const char* start, char* out) {
    if (out - start >= 2 && out[-2] == '#' && (out[-1] == '.' || out[-1] == ':' || out[-1] == ',' || out[-1] == '-'))
        return out - 1;
    if (out > start && out[-1] == '-' && (out - 1 == start || !isWordByte(out[-2])))
        --out;
    *out = '#';
    return out + 1;
}

const Pattern kDirectories(R"((?:[A-Za-z]:)?(?:[\w.~+#-]*[/\\])+)");
const Pattern kQuotedValue(R"re((^|\W)(?:'[^']*'|"[^"]*"))re");
const Pattern kList(R"(\[[^\[\]]*\]|\{[^{}]*\})");

} // namespace

std::string_view maskLine(std::string_view line, std::string& buffer) {
    line = trim(line);
    // The buffer takes the result, and then a copy of the line that can be read past its end.
    const size_t room = line.size() + kWindow;
    if (buffer.size() < 2 * room)
        buffer.resize(2 * room);
    char* const start = buffer.data();
    char* const text = start + room;
    std::memset(text + line.copy(text, line.size()), 0, sizeof(ByteBlock));
    char* out = start;
    Dropper dropper;
    size_t last = 0; // the latest edge between what is kept and what is dropped
    uint64_t isDropping = 0;
    for (size_t window = 0; window <= line.size(); window += kWindow) {
        const uint64_t dropped = dropper.droppedIn(text + window, std::min(line.size() - window, kWindow));
        for (uint64_t edges = dropped ^ (dropped << 1 | isDropping); edges != 0; edges &= edges - 1, isDropping ^= 1) {
            const size_t edge = window + static_cast<size_t>(std::countr_zero(edges));
            if (isDropping == 0) {
                out = copyRoughly(out, text + last, edge - last);
            } else if (text[edge - 1] != ' ') {
                if (last > 0 && text[last - 1] >= 'A')
                    out = withoutHexLetters(start, out, {text + last, edge - last});
                out = putNumber(start, out);
            }
            last = edge;
        }
    }
    return {start, copyRoughly(out, text + last, line.size() - last)};
}

std::string maskMessage(std::string_view message) {
    std::string buffer;
    std::string text(maskLine(message, buffer));
    if (text.find_first_of("/\\") != std::string::npos)
        text = kDirectories.replaceAll(text, "");
    if (text.find_first_of("'\"") != std::string::npos)
        text = kQuotedValue.replaceAll(text, R"(\1'#')");
    if (text.find_first_of("[{") != std::string::npos)
        text = kList.replaceAll(text, "[#]");
    return text;
}

} // namespace flakescope
