#pragma once

// A command from a log as the words of a POSIX shell, so that it can be changed and written out again.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flakescope {

struct ShellWord {
    /// The word that passes exactly this text to a program.
    static ShellWord literal(std::string text);

    std::string text;     ///< without its quotes
    std::string spelling; ///< for a shell, which then expands the same `~`, braces and globs as it did in the log

    bool operator==(const ShellWord&) const = default;
};

/// One start of one program.
struct ShellCommand {
    std::vector<ShellWord> variables; ///< NAME=VALUE
    std::vector<ShellWord> words;     ///< the program, then its arguments

    /// Empty if the command does not set it.
    std::optional<std::string_view> variable(std::string_view name) const;
    void setVariable(std::string_view name, std::string_view value);
    void unsetVariable(std::string_view name);
    void add(std::string argument) { words.push_back(ShellWord::literal(std::move(argument))); }
    bool hasWordStarting(std::string_view prefix) const;
    /// Removes each `OPTION=VALUE` and `OPTION VALUE`.
    void removeOption(std::string_view option);

    std::string spelling() const;
    bool operator==(const ShellCommand&) const = default;
};

/// Leaves out only a comment, and where the output goes (`> log`, `| tee log`). Empty unless that is one simple command
/// whose words are all in the text: so for `a && b`, `a < file`, `$NAME`, a masked secret, or a line that was cut.
std::optional<ShellCommand> parseShellCommand(std::string_view text);

/// Whether a terminal or a page shows the text as it is, on one line.
bool isPlainLine(std::string_view text);

} // namespace flakescope
