#pragma once

// Helpers on bytes. Logs are not valid UTF-8, so nothing here assumes that they are.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace flakescope {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool isHexDigit(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}
constexpr bool isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/// As text.find(part), which is slow where the first byte of `part` is common. `part` has at least two bytes.
size_t findByBothEnds(std::string_view text, std::string_view part);

[[gnu::always_inline]] constexpr size_t findPart(std::string_view text, std::string_view part) {
    return std::is_constant_evaluated() || part.empty() ? text.find(part)
           : part.size() == 1                           ? text.find(part[0])
                                                        : findByBothEnds(text, part);
}

[[gnu::always_inline]] constexpr bool contains(std::string_view text, std::string_view part) {
    return findPart(text, part) != std::string_view::npos;
}

constexpr std::string_view trimLeft(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

constexpr std::string_view trimRight(std::string_view text) {
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

constexpr std::string_view trim(std::string_view text) {
    return trimLeft(trimRight(text));
}
constexpr size_t indentOf(std::string_view text) {
    return text.size() - trimLeft(text).size();
}

/// Whether `part`, for which there is room, stands at `at`. The first byte mostly settles it, without a call.
[[gnu::always_inline]] constexpr bool isSameAt(std::string_view text, size_t at, std::string_view part) {
    return part.empty() ||
           (text[at] == part[0] && std::char_traits<char>::compare(&text[at], part.data(), part.size()) == 0);
}

/// Removes `prefix` from `text` if it is there.
[[gnu::always_inline]] constexpr bool skipPrefix(std::string_view& text, std::string_view prefix) {
    if (text.size() < prefix.size() || !isSameAt(text, 0, prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

[[gnu::always_inline]] constexpr bool skipSuffix(std::string_view& text, std::string_view suffix) {
    if (text.size() < suffix.size() || !isSameAt(text, text.size() - suffix.size(), suffix))
        return false;
    text.remove_suffix(suffix.size());
    return true;
}

/// Removes the digits at the start of `text` and returns them.
constexpr std::string_view takeDigits(std::string_view& text) {
    size_t count = 0;
    while (count < text.size() && isDigit(text[count]))
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

/// All of `text` if `separator` is not in it.
constexpr std::string_view before(std::string_view text, std::string_view separator) {
    return text.substr(0, findPart(text, separator));
}

/// Empty if `separator` is not in `text`.
constexpr std::string_view after(std::string_view text, std::string_view separator) {
    const size_t at = findPart(text, separator);
    return at == std::string_view::npos ? std::string_view() : text.substr(at + separator.size());
}

/// All of `text` if `separator` is not in it.
constexpr std::string_view afterLast(std::string_view text, std::string_view separator) {
    const size_t at = separator.size() == 1 ? text.rfind(separator[0]) : text.rfind(separator);
    return at == std::string_view::npos ? text : text.substr(at + separator.size());
}

constexpr std::string_view firstLine(std::string_view text) {
    return before(text, "\n");
}

/// Of a POSIX or a Windows path.
constexpr std::string_view baseName(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// The whole of `text` as a decimal number, or a hexadecimal one after "0x".
std::optional<int64_t> toNumber(std::string_view text);
/// As toNumber(), for counts and line numbers: 0 if it is no number or out of range.
uint32_t toCount(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string lowercase(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
bool containsIgnoringCase(std::string_view text, std::string_view part);

bool isAscii(std::string_view bytes);
/// Valid UTF-8: a byte that is not part of a UTF-8 sequence is taken as Latin-1.
std::string toUtf8(std::string_view bytes);
/// Valid UTF-8 without control characters (but for newline and tab), so that it cannot steer a terminal.
std::string printable(std::string_view bytes);
/// At most `limit` bytes and an ellipsis, cut between characters.
std::string shortened(std::string_view text, size_t limit);
/// "1 run", "2 runs", "20,000 runs".
std::string counted(uint64_t count, std::string_view one, std::string_view many = {});
std::string withCommas(uint64_t number);
/// As one word for a POSIX shell.
std::string shellQuoted(std::string_view word);

/// Orders "trial2" before "trial10".
bool naturalLess(std::string_view a, std::string_view b);
/// The same on every machine and in every release: group ids are made of it.
uint64_t stableHash(std::string_view text);

} // namespace flakescope
