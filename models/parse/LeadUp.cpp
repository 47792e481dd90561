#include "parse/LeadUp.h"

#include "text/Pattern.h"
#include "text/Strings.h"
#include "trial/RepeatLog.h"

#include <algorithm>
#include <ranges>

namespace flakescope {
namespace {

const Pattern kAssignment(R"(^\w+=(?:'[^']*'|\S*)$)");
// What a script does around the command that matters.
const Pattern kChore(
    R"(^(?:'\['|\[\[?|test|echo|printf|cd|ls|set|export|exit|hostname|date|true|false|cat|tee|mkdir|rm|sleep|for|case|local|source|ulimit|grep|tail|pwd)(?: |$))");
const Pattern kError(
    R"((?i)error|fail|fatal|abort|panic|assert|timed? ?out|cannot|can't|unable|invalid|corrupt|out of|denied|refused|warning)");
const Pattern kGivingUp(R"((?i)\b(?:fatal|panic|abort(?:ing)?|assert(?:ion)?|terminating)\b)");
// LOG(FATAL): F0506 07:08:09.123456 41 io.cc:7] text
const Pattern kFatalLog(R"(F\d{4,8} [\d:.]+ +\w+ \S+:\d+\] (.*))");

std::optional<std::string_view> echoed(std::string_view text) {
    if (skipPrefix(text, "+ ") || skipPrefix(text, "$ ") || skipPrefix(text, "##[group]Run ") ||
        skipPrefix(text, "[command]") || skipPrefix(text, "Test command: "))
        return text;
    return std::nullopt;
}

} // namespace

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

void addLeadUp(Incident& crash, std::vector<QuotedLine> lines, bool mayHoldCause) {
    constexpr size_t kLastFew = 3;
    constexpr size_t kMostLines = 8;
    const auto isFiller = [](const QuotedLine& line) {
        return line.text.find_first_not_of("-=*~ #") == std::string::npos || echoed(line.text) ||
               line.text.starts_with(repeatlog::kMark);
    };
    // Not by line numbers, which count blank lines and those of other processes.
    const auto between = std::find_if_not(lines.rbegin(), lines.rend(), isFiller) - lines.rbegin();
    std::erase_if(lines, isFiller);
    const bool isDeliberate =
        !crash.signal || crash.signal == Signal::Abrt || crash.signal == Signal::Trap || crash.signal == Signal::Ill;
    const bool isRightBefore = isDeliberate && !lines.empty() && between <= 1;
    const Match logged = isRightBefore ? kFatalLog.match(lines.back().text) : Match();
    if (logged || (isRightBefore && mayHoldCause && kGivingUp.matches(lines.back().text))) {
        crash.line = crash.blowLine = lines.back().line;
        crash.cause = shortened(logged ? logged[1] : trim(lines.back().text), 500);
        crash.addToMessage(crash.cause);
    }
    for (size_t age = 0; age < lines.size() && crash.leadUp.size() < kMostLines; ++age) {
        const QuotedLine& line = lines[lines.size() - 1 - age];
        if (age < kLastFew || kError.matches(line.text))
            crash.leadUp.push_back({line.line, shortened(line.text, 500)});
    }
    std::ranges::reverse(crash.leadUp);
}

} // namespace flakescope
