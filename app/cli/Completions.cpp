#include "app/cli/Usage.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope::cli {
namespace {

std::string offerOf(const std::string& word, const std::string& help, std::string_view typed) {
    return word.starts_with(typed) ? word + '\t' + help + '\n' : "";
}

const ArgumentUsage* optionWithValue(const CommandUsage& command, std::string_view name) {
    const auto found = std::ranges::find_if(command.arguments, [&](const ArgumentUsage& argument) {
        return argument.takesValue() && std::ranges::find(argument.names, name) != argument.names.end();
    });
    return found == command.arguments.end() ? nullptr : &*found;
}

std::string valuesFor(const ArgumentUsage& option, std::string_view typed) {
    if (option.value == "FOLDER")
        return "folders\n";
    if (option.value == "FILE" || option.value == "PATH" || option.value == "LOG")
        return "files\n";
    std::string lines = "words\n";
    for (const std::string& choice : option.choices)
        lines += offerOf(choice, "", typed);
    return lines;
}

std::string namesIn(const CommandUsage& command, std::string_view typed) {
    std::string lines = "words\n";
    for (const CommandUsage& subcommand : command.subcommands)
        lines += offerOf(subcommand.name, subcommand.help, typed);
    if (typed.empty() && !command.subcommands.empty())
        return lines;
    for (const ArgumentUsage& argument : command.arguments) {
        if (argument.isOption())
            lines += offerOf(typed.size() == 2 && typed != "--" ? argument.names.front() : argument.names.back(),
                             argument.help, typed);
    }
    return lines;
}

} // namespace

std::string completionsOf(const CommandUsage& program, std::span<const std::string_view> words) {
    const std::string_view typed = words.empty() ? "" : words.back();
    if (words.size() < 2)
        return namesIn(program, typed);
    const auto command = std::ranges::find(program.subcommands, words.front(), &CommandUsage::name);
    if (command == program.subcommands.end())
        return "words\n";
    const std::span<const std::string_view> earlier = words.first(words.size() - 1);
    if (std::ranges::find(earlier, "--") != earlier.end())
        return command->runsCommand ? "command\n" : "files\n";
    if (const ArgumentUsage* const option = optionWithValue(*command, earlier.back()))
        return valuesFor(*option, typed);
    if (typed.starts_with("--") && contains(typed, "=")) {
        const ArgumentUsage* const option = optionWithValue(*command, before(typed, "="));
        return option ? valuesFor(*option, after(typed, "=")) : "words\n";
    }
    const bool takesPaths = !std::ranges::all_of(command->arguments, &ArgumentUsage::isOption);
    return takesPaths && !typed.starts_with('-') ? "files\n" : namesIn(*command, typed);
}

} // namespace flakescope::cli
