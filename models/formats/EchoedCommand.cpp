#include "formats/EchoedCommand.h"

#include "formats/commands/ToolCommands.h"
#include "text/Pattern.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

using Lines = std::span<const QuotedLine>;

constexpr std::string_view kStepStart = "##[group]Run ";
constexpr std::string_view kStepEnd = "##[endgroup]";

const Pattern kAssignment(R"(^\w+=(?:'[^']*'|\S*)$)");
// What a script does around the command that matters, and the filters that it pipes the output through.
const Pattern kChore(
    R"(^(?:'\['|\[\[?|test|echo|printf|cd|ls|set|export|unset|exit|hostname|date|true|false|cat|tee|mkdir|rm|sleep|for|case|local|ulimit|grep|tail|pwd|head|sed|awk|sort|uniq|cut|tr|wc|ts|c\+\+filt|go-junit-report)(?: |$))");
const Pattern kQuoted(R"('[^']*'|"(?:[^"\\]|\\.)*"|\\.|[<>]&|&>)");
// What runs after these is not echoed. The last is how GitLab shows a script of several lines.
const Pattern kHidesWhatFollows(R"(^set \+\w*x|^set \+o xtrace| # collapsed multi-line command$)");
// owner/name@v3, docker://image, ./.github/actions/name
const Pattern kAction(R"(^(?:[\w.-]+/[\w./-]+@[\w./-]+|docker://\S+|\./\.github/actions/[\w/-]+)$)");
const Pattern kGoesOn(R"((?:[;|&{(\\]|\b(?:then|else|do|in))$)");
const Pattern kStepSetting(R"(^(?:shell: .*|with:|env:)$)");
const Pattern kStepVariable(R"(^ *(\w+): (.*)$)");
const Pattern kExport(R"(^(?:export|unset) (\w+)(=(?:'[^']*'|"[^"]*"|[^\s;&|]*))?$)");

std::optional<std::string_view> echoed(std::string_view text) {
    if (skipPrefix(text, "+ ") || skipPrefix(text, "$ ") || skipPrefix(text, kStepStart) ||
        skipPrefix(text, "[command]") || skipPrefix(text, "Test command: "))
        return text;
    return std::nullopt;
}

/// `cd build && ./tests` is none.
bool isChore(std::string_view command) {
    return kChore.matches(command) && kQuoted.replaceAll(command, "").find_first_of("|&;") == std::string::npos;
}

/// The header of a GitHub step names only its first line. The script follows, then the settings, then kStepEnd.
std::string scriptOfStep(Lines step) {
    const std::string_view title = *echoed(step[0].text);
    const auto end = std::ranges::find_if(
        step, [](const QuotedLine& line) { return line.text == kStepEnd || kStepSetting.matches(line.text); });
    const bool isListed = end != step.end() && end != step.begin() + 1;
    if (!isListed)
        return kAction.matches(title) || (end != step.end() && end->text == "with:") ? "" : std::string(title);
    std::string script;
    for (const QuotedLine& line : Lines(step.begin() + 1, end)) {
        std::string_view text = line.text;
        if (skipPrefix(text, "^[[36;1m")) // its colour, as `gh run view --log` spells it out
            skipSuffix(text, "^[[0m");
        text = trim(text);
        if (text.starts_with('#'))
            continue;
        if (script.ends_with(" \\"))
            script.pop_back();
        else if (!script.empty()) // with a semicolon, it still reads right where it is shown on one line
            script += kGoesOn.matches(afterLast(script, "\n")) ? "\n" : " ;\n";
        script += text;
    }
    return script;
}

/// The variables for test runners that the lines export, or list as a step's environment: `NAME=VALUE ` for each that
/// `command` does not set itself.
std::string runnerVariables(Lines lines, std::string_view command) {
    std::vector<std::string> assignments;
    const auto set = [&](std::string_view name, std::string_view equalsValue) {
        if (!isRunnerVariable(name) || contains(command, std::string(name) + '='))
            return;
        std::erase_if(assignments, [&](const std::string& one) { return before(one, "=") == name; });
        if (!equalsValue.empty())
            assignments.push_back(std::string(name).append(equalsValue) + ' ');
    };
    bool inStepEnvironment = false;
    for (const QuotedLine& line : lines) {
        if (line.text.starts_with(kStepStart)) // each step has a new shell
            assignments.clear();
        const Match listed = inStepEnvironment ? kStepVariable.match(line.text) : Match();
        inStepEnvironment = listed || line.text == "env:";
        const std::optional<std::string_view> text = echoed(line.text);
        if (listed)
            set(listed[1], '=' + shellQuoted(listed[2]));
        else if (const Match exported = text ? kExport.match(*text) : Match())
            set(exported[1], exported[2]);
    }
    return join(assignments, "");
}

} // namespace

bool isEchoedCommand(std::string_view line) {
    return echoed(line).has_value();
}

std::optional<QuotedLine> echoedCommand(const std::vector<QuotedLine>& lines) {
    for (size_t at = lines.size(); at-- > 0;) {
        const std::optional<std::string_view> text = echoed(lines[at].text);
        if (!text)
            continue;
        const bool isStep = lines[at].text.starts_with(kStepStart);
        QuotedLine command{lines[at].line, isStep ? scriptOfStep(Lines(lines).subspan(at)) : std::string(*text)};
        if (command.text.empty() || kHidesWhatFollows.matches(command.text))
            return QuotedLine{command.line, {}};
        if (!contains(command.text, "\n") && (kAssignment.matches(command.text) || isChore(command.text))) {
            if (isStep) // what it prints is not the output of an earlier step
                return QuotedLine{command.line, {}};
            continue;
        }
        for (size_t first = at; !isStep && first-- > 0;) {
            const std::optional<std::string_view> earlier = echoed(lines[first].text);
            if (!earlier || !kAssignment.matches(*earlier))
                break;
            command = {lines[first].line, std::string(*earlier) + ' ' + command.text};
        }
        command.text.insert(0, runnerVariables(Lines(lines).first(isStep ? lines.size() : at), command.text));
        return command;
    }
    return std::nullopt;
}

} // namespace flakescope
