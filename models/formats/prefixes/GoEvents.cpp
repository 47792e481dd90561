#include "formats/prefixes/GoEvents.h"

#include "text/Strings.h"

namespace flakescope {
namespace {

/// The JSON string that `text` starts inside of. Go escapes nothing beyond ASCII that a format would look for.
/// nlohmann/json would refuse an event that was cut, and makes reading such a log about three times slower.
void unescape(std::string_view text, std::string& plain) {
    constexpr size_t kCodeDigits = 4;
    plain.clear();
    for (size_t i = 0; i < text.size() && text[i] != '"'; ++i) {
        if (text[i] != '\\' || i + 1 == text.size()) {
            plain += text[i];
        } else if (const char escaped = text[++i]; escaped == 'u') {
            const int64_t code = toNumber("0x" + std::string(text.substr(i + 1, kCodeDigits))).value_or(0);
            plain += code > 0 && code < 0x80 ? static_cast<char>(code) : '?';
            i += kCodeDigits;
        } else {
            plain += escaped == 't' ? '\t' : contains("nrbf", {&escaped, 1}) ? ' ' : escaped;
        }
    }
}

} // namespace

// {"Time":"2031-05-06T07:08:09.1Z","Action":"output","Package":"a.org/b","Test":"TestC","Output":"=== RUN   TestC\n"}
bool unwrapGoEvent(Line& line, std::string& buffer) {
    const std::string_view event = line.text;
    if (!event.starts_with(R"({"Action":")") &&
        !(event.starts_with(R"({"Time":")") && contains(event, R"(","Action":")")))
        return false;
    unescape(contains(event, kGoOutputEvent) ? after(event, R"(,"Output":")") : std::string_view(), buffer);
    line.text = trimRight(buffer);
    line.stream = before(after(event, R"(,"Package":")"), "\"");
    return true;
}

} // namespace flakescope
