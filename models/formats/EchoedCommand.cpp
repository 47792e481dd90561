#include "formats/EchoedCommand.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <ranges>

namespace flakescope {
namespace {

const Pattern kAssignment(R"(^\w+=(?:'[^']*'|\S*)$)");
// What a script does around the command that matters.
const Pattern kChore(
    R"(^(?:'\['|\[\[?|test|echo|printf|cd|ls|set|export|exit|hostname|date|true|false|cat|tee|mkdir|rm|sleep|for|case|local|source|ulimit|grep|tail|pwd)(?: |$))");

std::optional<std::string_view> echoed(std::string_view text) {
    if (skipPrefix(text, "+ ") || skipPrefix(text, "$ ") || skipPrefix(text, "##[group]Run ") ||
        skipPrefix(text, "[command]") || skipPrefix(text, "Test command: "))
        return text;
    return std::nullopt;
}

} // namespace

bool isEchoedCommand(std::string_view line) {
    return echoed(line).has_value();
}

std::optional<QuotedLine> echoedCommand(const std::vector<QuotedLine>& lines) {
    std::optional<QuotedLine> command;
    for (const QuotedLine& line : std::views::reverse(lines)) {
        const std::optional<std::string_view> text = echoed(line.text);
        const bool isAssignment = text && kAssignment.matches(*text);
        if (command && !isAssignment)
            break;
        if (command)
            command = {line.line, std::string(*text) + ' ' + command->text};
        else if (text && !isAssignment && !kChore.matches(*text))
            command = {line.line, std::string(*text)};
    }
    return command;
}

} // namespace flakescope
