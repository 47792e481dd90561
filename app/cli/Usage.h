#pragma once

// What the command line accepts, as its parser has it. The manual page and the shells' completions are made of this,
// so neither can differ from --help.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flakescope::cli {

struct ArgumentUsage {
    std::vector<std::string> names; ///< "-o" and "--output", or the one name of a positional argument
    std::string value;              ///< "FILE"; empty for a flag, a choice or a positional argument
    std::vector<std::string> choices;
    std::string help;
    std::string byDefault;
    bool isRequired = false;
    bool isAlternative = false; ///< exactly one of a command's alternatives is required
    bool repeats = false;

    bool isOption() const { return names.front().starts_with('-'); }
    bool takesValue() const { return !value.empty() || !choices.empty(); }
};

struct CommandUsage {
    std::string name;
    std::string help;
    std::vector<ArgumentUsage> arguments;
    std::vector<CommandUsage> subcommands;
    bool runsCommand = false; ///< it ends in `-- COMMAND [ARG...]`
};

/// The build and the scripts in packaging/completions call these two, which --help does not list.
constexpr std::string_view kManualSubcommand = "__manual";
constexpr std::string_view kCompleteSubcommand = "__complete";

/// flakescope-cli(1), in roff.
std::string manualPage(const CommandUsage& program);

/// What may stand for the last of `words`, which follow the program's name; in `--option=VALUE`, for the value.
/// The first line is "files", "folders", "command" (the words after `--` are one) or "words". Each further line is a
/// word, a tab and its help.
std::string completionsOf(const CommandUsage& program, std::span<const std::string_view> words);

} // namespace flakescope::cli
