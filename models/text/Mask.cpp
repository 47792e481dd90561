#include "text/Mask.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <bit>
#include <cstring>

namespace flakescope {
namespace {

// Every line of a log may be masked, so eight bytes are classified at a time. A byte's answer is its top bit.
using Word = uint64_t;
constexpr Word kOnes = 0x0101010101010101;
constexpr Word kTops = kOnes * 0x80;
static_assert(std::endian::native == std::endian::little);

Word wordAt(const char* at) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
}

Word inRange(Word word, char low, char high) {
    const Word bare = word & ~kTops;
    return (bare + kOnes * static_cast<Word>(0x80 - low)) & ~(bare + kOnes * static_cast<Word>(0x7f - high)) & ~word &
           kTops;
}

size_t firstOf(Word answers) {
    return static_cast<size_t>(std::countr_zero(answers)) / 8;
}
bool isWordByte(char c) {
    return isLetter(c) || isDigit(c);
}

/// Moves past the letters and digits at `in`, and says whether all were hexadecimal.
bool skipWord(const char*& in) {
    Word notHex = 0;
    for (size_t length = sizeof(Word); length == sizeof(Word); in += length) {
        const Word word = wordAt(in);
        const Word ends = ~(inRange(word, '0', '9') | inRange(word | kOnes * 0x20, 'a', 'z')) & kTops;
        notHex |= inRange(word | kOnes * 0x20, 'g', 'z') & (ends - 1) & ~ends;
        length = firstOf(ends);
    }
    return notHex == 0;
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
    constexpr size_t kSlack = 2 * sizeof(Word);
    if (buffer.size() < 2 * (line.size() + kSlack))
        buffer.resize(2 * (line.size() + kSlack));
    char* const start = buffer.data();
    char* const copy = start + line.size() + kSlack;
    std::memset(copy + line.copy(copy, line.size()), 0, kSlack);
    const char* const end = copy + line.size();
    const char* in = copy;
    char* out = start;
    while (in < end) {
        const Word word = wordAt(in);
        const Word stops = inRange(word, '0', '9') | (inRange(word, ' ', ' ') & inRange(wordAt(in + 1), ' ', ' '));
        const size_t plain = std::min(firstOf(stops), static_cast<size_t>(end - in));
        std::memcpy(out, &word, sizeof word);
        in += plain;
        out += plain;
        if (stops == 0)
            continue;
        if (*in == ' ') {
            ++in;
            continue;
        }
        // A word keeps the letters before its first digit, unless it is all hexadecimal.
        char* first = out;
        while (first > start && isHexDigit(first[-1]))
            --first;
        const bool isHex = skipWord(in) && (first == start || !isLetter(first[-1]));
        out = putNumber(start, isHex ? first : out);
    }
    return {start, static_cast<size_t>(out - start)};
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
