#include "text/Strings.h"

#include "text/ByteBlock.h"

#include <glib.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace flakescope {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

bool isContinuation(char c) {
    return (static_cast<unsigned char>(c) & 0xc0) == 0x80;
}

/// Whether the character can steer a terminal, end a line, or change the order in which the text after it is shown.
bool isControl(gunichar c) {
    const bool isBidi =
        c == 0x061c || c == 0x200e || c == 0x200f || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029 || isBidi;
}

size_t commonLength(std::string_view a, std::string_view b) {
    const size_t shorter = std::min(a.size(), b.size());
    size_t same = 0;
    for (; same + sizeof(uint64_t) <= shorter; same += sizeof(uint64_t)) {
        if (const uint64_t differing = loadAt<uint64_t>(&a[same]) ^ loadAt<uint64_t>(&b[same]); differing != 0)
            return same + static_cast<size_t>(std::countr_zero(differing)) / 8;
    }
    while (same < shorter && a[same] == b[same])
        ++same;
    return same;
}

} // namespace

size_t findByBothEnds(std::string_view text, std::string_view part) {
    if (text.size() < part.size())
        return std::string_view::npos;
    const size_t tail = part.size() - 1;
    const size_t starts = text.size() - tail;
    const auto standsAt = [&](size_t at) { return std::memcmp(text.data() + at, part.data(), tail) == 0; };
    if (starts < sizeof(ByteBlock)) {
        for (size_t at = 0; at < starts; ++at) {
            if (((text[at] ^ part[0]) | (text[at + tail] ^ part[tail])) == 0 && standsAt(at))
                return at;
        }
        return std::string_view::npos;
    }
    const auto first = static_cast<signed char>(part[0]);
    const auto last = static_cast<signed char>(part[tail]);
    const size_t lastBlock = starts - sizeof(ByteBlock);
    for (size_t block = 0;; block = std::min(block + sizeof(ByteBlock), lastBlock)) {
        const char* const bytes = text.data() + block;
        for (uint32_t bits = bitsOf((loadAt<ByteBlock>(bytes) == first) & (loadAt<ByteBlock>(bytes + tail) == last));
             bits != 0; bits &= bits - 1) {
            if (const size_t at = block + static_cast<size_t>(std::countr_zero(bits)); standsAt(at))
                return at;
        }
        if (block == lastBlock)
            return std::string_view::npos;
    }
}

std::optional<int64_t> toNumber(std::string_view text) {
    const int base = skipPrefix(text, "0x") || skipPrefix(text, "0X") ? 16 : 10;
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc() || end != text.data() + text.size())
        return std::nullopt;
    return value;
}

uint32_t toCount(std::string_view text) {
    const int64_t value = toNumber(text).value_or(0);
    return value > 0 && value <= INT32_MAX ? static_cast<uint32_t>(value) : 0;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            text += separator;
        text += part;
    }
    return text;
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
    return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

bool isAscii(std::string_view bytes) {
    uint64_t all = 0;
    for (; bytes.size() >= sizeof all; bytes.remove_prefix(sizeof all))
        all |= loadAt<uint64_t>(&bytes.front());
    for (const char byte : bytes)
        all |= static_cast<unsigned char>(byte);
    return (all & 0x8080808080808080) == 0;
}

// Not g_utf8_make_valid(), which drops what a byte was: released group ids are made of Latin-1 letters too.
std::string toUtf8(std::string_view bytes) {
    if (isAscii(bytes))
        return std::string(bytes);
    std::string text;
    const char* end = nullptr;
    while (!bytes.empty() && !g_utf8_validate_len(bytes.data(), bytes.size(), &end)) {
        std::array<char, 6> letter{};
        text.append(bytes.begin(), end);
        text.append(letter.data(), g_unichar_to_utf8(static_cast<unsigned char>(*end), letter.data()));
        bytes = {end + 1, bytes.data() + bytes.size()};
    }
    text += bytes;
    return text;
}

std::string printable(std::string_view bytes) {
    if (std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~'; }))
        return std::string(bytes);
    const std::string text = toUtf8(bytes);
    std::string result;
    const char* kept = text.data();
    for (const char* at = kept; at < text.data() + text.size(); at = g_utf8_next_char(at)) {
        if (isControl(g_utf8_get_char(at))) {
            result.append(kept, at).append("\uFFFD");
            kept = g_utf8_next_char(at);
        }
    }
    result.append(kept, text.data() + text.size());
    return result;
}

std::string shortened(std::string_view text, size_t limit) {
    if (text.size() <= limit)
        return std::string(text);
    while (limit > 0 && isContinuation(text[limit]))
        --limit;
    return std::string(text.substr(0, limit)) + "…";
}

std::string withCommas(uint64_t number) {
    std::string text = std::to_string(number);
    for (size_t at = text.size(); at > 3; at -= 3)
        text.insert(at - 3, 1, ',');
    return text;
}

std::string counted(uint64_t count, std::string_view one, std::string_view many) {
    std::string text = withCommas(count) + ' ';
    if (count == 1)
        return text.append(one);
    return many.empty() ? text.append(one).append("s") : text.append(many);
}

std::string shellQuoted(std::string_view word) {
    const auto isPlain = [](char c) { return isLetter(c) || isDigit(c) || contains("_-+=:,./@%", {&c, 1}); };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return std::string(word);
    return '\'' + replaceAll(word, "'", R"('\'')") + '\'';
}

bool naturalLess(std::string_view a, std::string_view b) {
    // What both start with is skipped, but for a number that it ends in.
    size_t same = commonLength(a, b);
    const size_t differing = same;
    while (same > 0 && isDigit(a[same - 1]))
        --same;
    // The usual case: they differ in a number that has no leading zero.
    if (same < a.size() && same < b.size() && a[same] > '0' && b[same] > '0') {
        const auto numberEnd = [&](std::string_view text) {
            return std::ranges::find_if_not(text.substr(differing), isDigit) - text.begin();
        };
        const auto ends = std::pair(numberEnd(a), numberEnd(b));
        if (isDigit(a[same]) && isDigit(b[same]) &&
            std::max(ends.first, ends.second) > static_cast<ptrdiff_t>(differing))
            return ends.first != ends.second ? ends.first < ends.second : a[differing] < b[differing];
    }
    std::string_view left = a.substr(same);
    std::string_view right = b.substr(same);
    const auto takeNumber = [](std::string_view& text) {
        const std::string_view digits = takeDigits(text);
        return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
    };
    while (!left.empty() && !right.empty()) {
        if (isDigit(left[0]) && isDigit(right[0])) {
            const std::string_view x = takeNumber(left);
            const std::string_view y = takeNumber(right);
            if (x != y)
                return x.size() != y.size() ? x.size() < y.size() : x < y;
        } else if (left[0] != right[0]) {
            return static_cast<unsigned char>(left[0]) < static_cast<unsigned char>(right[0]);
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() != right.empty() ? left.empty() : a < b;
}

uint64_t stableHash(std::string_view text) {
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a, then a mix that spreads the last bytes over all the bits
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

} // namespace flakescope
