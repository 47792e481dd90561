#include "formats/commands/ShellWords.h"

#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

const Pattern kAssignment(R"(^[A-Za-z_]\w*=)");
// 2>&1 | tee "$LOG"   # nightly
const Pattern
    kHarmlessEnd(R"(^(?:(?:\d?>&[\d-]|[\d&]?>>? *[^ |&;<>()`]+) *)*(?:\|&? *tee(?: [^|&;<>()`]*)?)?(?:#.*)?$)");
const Pattern kStartsEnd(R"(^(?:\d?[|&;<>]|#))");
// The words of the shell's own grammar, and of a script that is not for a POSIX shell.
const Pattern kNoProgram(
    R"(^(?:[-!{}]|\[\[|(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|select|function|eval)$)|:$|\+=)");
// What CI systems put in place of a secret, and shortened() in place of the rest.
const Pattern kOmission(R"(\*\*\*|\[MASKED\]|\xE2\x80\xA6$)");
// In UTF-8: C1 controls, odd spaces, zero-width characters, line separators, and the marks that reorder text.
const Pattern kUnseen(
    R"([\x00-\x1F\x7F]|\xC2[\x80-\xA0\xAD]|\xD8\x9C|\xE2\x80[\x80-\x8F\xA8-\xAF]|\xE2\x81[\x9F-\xAF]|\xEF\xBB\xBF)");

bool isOneOf(char c, std::string_view characters) {
    return characters.find(c) != std::string_view::npos;
}

/// Takes the word at the start of `rest` off it. Empty if only a running shell would know the word.
std::optional<ShellWord> takeWord(std::string_view& rest) {
    std::string text;
    std::string unquoted;
    char quote = 0;
    size_t at = 0;
    for (; at < rest.size() && (quote != 0 || !isOneOf(rest[at], " |&;<>")); ++at) {
        const char c = rest[at];
        const char next = at + 1 < rest.size() ? rest[at + 1] : '\0';
        if (quote == 0 ? isOneOf(c, "'\"") : c == quote) {
            quote = quote == 0 ? c : '\0';
        } else if (quote == '\'') {
            text += c;
        } else if (isOneOf(c, quote == 0 ? "$`()" : "$`")) {
            return std::nullopt;
        } else if (c == '\\' && (quote == 0 || isOneOf(next, "\"\\$`"))) {
            if (next == '\0' || isLetter(next) || isDigit(next)) // it goes on in the next line, or is a Windows path
                return std::nullopt;
            text += rest[++at];
        } else {
            text += c;
            unquoted.append(quote == 0 ? 1 : 0, c);
        }
    }
    const std::string_view source = rest.substr(0, at);
    rest = trimLeft(rest.substr(at));
    if (quote != 0)
        return std::nullopt;
    // A glob in --option=a.* matches no file, so it arrives as it is. It is quoted because zsh would refuse it.
    const bool isOptionWithValue = text.starts_with('-') && contains(text, "=");
    if (unquoted.find_first_of(isOptionWithValue ? "{" : "~{*?[") == std::string::npos)
        return ShellWord::literal(std::move(text));
    if (contains(source, "!")) // an interactive shell would put an earlier command there
        return std::nullopt;
    return ShellWord{std::move(text), std::string(source)};
}

ShellWord assignmentOf(std::string_view name, std::string_view value) {
    const std::string start = std::string(name) + '=';
    return {start + std::string(value), start + shellQuoted(value)};
}

} // namespace

ShellWord ShellWord::literal(std::string text) {
    std::string spelling = shellQuoted(text);
    return {std::move(text), std::move(spelling)};
}

std::optional<std::string_view> ShellCommand::variable(std::string_view name) const {
    std::optional<std::string_view> value;
    for (const ShellWord& one : variables) {
        if (before(one.text, "=") == name)
            value = after(one.text, "=");
    }
    return value;
}

void ShellCommand::setVariable(std::string_view name, std::string_view value) {
    ShellWord assignment = assignmentOf(name, value);
    unsetVariable(name);
    variables.push_back(std::move(assignment));
}

void ShellCommand::unsetVariable(std::string_view name) {
    std::erase_if(variables, [&](const ShellWord& one) { return before(one.text, "=") == name; });
}

bool ShellCommand::hasWordStarting(std::string_view prefix) const {
    return std::ranges::any_of(words, [&](const ShellWord& word) { return word.text.starts_with(prefix); });
}

void ShellCommand::removeOption(std::string_view option) {
    for (auto word = words.begin(); word != words.end();) {
        const bool valueFollows = word->text == option && word + 1 != words.end();
        word = before(word->text, "=") == option ? words.erase(word, word + (valueFollows ? 2 : 1)) : word + 1;
    }
}

std::string ShellCommand::spelling() const {
    std::vector<std::string> parts;
    std::ranges::transform(variables, std::back_inserter(parts), &ShellWord::spelling);
    std::ranges::transform(words, std::back_inserter(parts), &ShellWord::spelling);
    return join(parts, " ");
}

std::optional<ShellCommand> parseShellCommand(std::string_view text) {
    std::string_view rest = trim(text);
    if (!isPlainLine(rest) || kOmission.matches(rest))
        return std::nullopt;
    ShellCommand command;
    while (!rest.empty() && !kStartsEnd.matches(rest)) {
        const bool isVariable = command.words.empty() && kAssignment.matches(rest);
        std::optional<ShellWord> word = takeWord(rest);
        if (!word)
            return std::nullopt;
        if (isVariable && word->spelling == shellQuoted(word->text)) // the name must stay outside the quotes
            word = assignmentOf(before(word->text, "="), after(word->text, "="));
        (isVariable ? command.variables : command.words).push_back(std::move(*word));
    }
    if (command.words.empty() || !kHarmlessEnd.matches(rest))
        return std::nullopt;
    const std::string& program = command.words[0].text;
    if (program.empty() || kNoProgram.matches(program) || kAssignment.matches(program))
        return std::nullopt;
    return command;
}

bool isPlainLine(std::string_view text) {
    return !kUnseen.matches(text) && toUtf8(text) == text;
}

} // namespace flakescope
