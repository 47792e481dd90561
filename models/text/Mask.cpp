#include "text/Mask.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <array>

namespace flakescope {
namespace {

enum CharacterClass : uint8_t { Other = 0, Digit = 1, HexLetter = 2, OtherLetter = 4 };

constexpr std::array<uint8_t, 256> kClasses = [] {
    std::array<uint8_t, 256> classes{};
    for (size_t i = 0; i < 128; ++i) {
        const auto c = static_cast<char>(i);
        classes[i] = isDigit(c) ? Digit : isHexDigit(c) ? HexLetter : isLetter(c) ? OtherLetter : Other;
    }
    return classes;
}();

uint8_t classOf(char c) {
    return kClasses[static_cast<unsigned char>(c)];
}

/// Writes '#', unless the number only continues the last one ("1.5", "07:08:09"). A minus sign is part of it.
char* putNumber(const char* start, char* out) {
    if (out - start >= 2 && out[-2] == '#' && (out[-1] == '.' || out[-1] == ':' || out[-1] == ',' || out[-1] == '-'))
        return out - 1;
    if (out > start && out[-1] == '-' && (out - 1 == start || classOf(out[-2]) == Other))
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
    if (buffer.size() < line.size())
        buffer.resize(line.size());
    char* const start = buffer.data();
    char* out = start;
    const char* in = line.data();
    const char* const end = in + line.size();
    while (in < end) {
        if (classOf(*in) == Other) {
            if (*in != ' ' || out[-1] != ' ')
                *out++ = *in;
            ++in;
            continue;
        }
        // Letters are copied up to a word's first digit; the rest of the word goes.
        char* const word = out;
        uint8_t seen = 0;
        for (; in < end && classOf(*in) > Digit; ++in) {
            seen |= classOf(*in);
            *out++ = *in;
        }
        if (in == end || classOf(*in) != Digit)
            continue;
        for (; in < end && classOf(*in) != Other; ++in)
            seen |= classOf(*in);
        out = putNumber(start, (seen & OtherLetter) != 0 ? out : word);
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
