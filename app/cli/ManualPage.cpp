#include "app/cli/Usage.h"
#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope::cli {
namespace {

constexpr std::string_view kManualHead =
    R"(.TH FLAKESCOPE\-CLI 1 "" "flakescope )" FLAKESCOPE_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
flakescope\-cli \- report on test logs and crashes, and hunt intermittent bugs
.SH SYNOPSIS
)";

constexpr std::string_view kManualTail = R"(.SH EXIT STATUS
.TP
.B 0
The work was done, whatever the report says.
.TP
.B 1
.B \-\-fail\-on
tripped.
.TP
.B 2
A wrong call, nothing readable, a path that does not exist, or output that cannot be written.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns off bold text on a terminal.
.SH FILES
.TP
.I flakescope.json
Rules, at the top of a folder that is read.
.TP
.I flakescope\-pdf.so
Writes PDFs, and is the only part that needs Qt.
It is installed in the folder
.I flakescope
among the libraries.
.SH EXAMPLES
Run a test program 200 times, and see how it crashes:
.PP
.RS
.nf
flakescope\-cli repeat \-n 200 \-\-stacks \-o trials \-\- ./tests
flakescope\-cli report trials
.fi
.RE
.SH SEE ALSO
.BR flakescope (1),
and for the JSON and each command's manual,
.I share/doc/flakescope/docs/cli.md
under the prefix of the installation.
)";

std::string roff(std::string_view text) {
    return replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-");
}

std::string roffBold(std::string_view text) {
    return "\\fB" + roff(text) + "\\fR";
}

std::string roffItalic(std::string_view text) {
    return "\\fI" + roff(text) + "\\fR";
}

std::string roffSentence(std::string_view text) {
    return "\\&" + roff(text) + (text.ends_with('.') ? "\n" : ".\n");
}

/// An option by these of its names, with its value; or a positional argument.
std::string formOf(const ArgumentUsage& argument, std::span<const std::string> names) {
    if (!argument.isOption())
        return roffItalic(names.front()) + (argument.repeats ? "..." : "");
    std::string form;
    for (const std::string& name : names)
        form += (form.empty() ? "" : ", ") + roffBold(name);
    if (!argument.choices.empty())
        return form + ' ' + roff(join(argument.choices, "|"));
    return argument.value.empty() ? form : form + ' ' + roffItalic(argument.value);
}

std::string synopsisOf(const CommandUsage& program, const CommandUsage& command) {
    std::string line = roffBold(program.name + ' ' + command.name) + " [\\fIOPTION\\fR...]";
    std::vector<std::string> alternatives;
    for (const ArgumentUsage& argument : command.arguments) {
        const std::string form = formOf(argument, std::span(argument.names).first(1));
        if (argument.isRequired)
            line += ' ' + form;
        else if (argument.isAlternative)
            alternatives.push_back(form);
    }
    if (!alternatives.empty())
        line += " {" + join(alternatives, " | ") + '}';
    return line + (command.runsCommand ? " \\fB\\-\\-\\fR \\fICOMMAND\\fR [\\fIARG\\fR...]\n" : "\n");
}

std::string entryOf(const ArgumentUsage& argument) {
    std::string entry = ".TP\n" + formOf(argument, argument.names) + '\n' + roffSentence(argument.help);
    if (!argument.byDefault.empty())
        entry += roffSentence("The default is " + argument.byDefault);
    if (argument.repeats && argument.isOption())
        entry += "It may be repeated.\n";
    return entry;
}

std::string sectionOf(const CommandUsage& program, const CommandUsage& command) {
    std::string section =
        fmt::format(".SS {}\n{}.PP\n{}", roff(command.name), synopsisOf(program, command), roffSentence(command.help));
    if (command.runsCommand)
        section += "No shell reads the command.\n";
    for (const ArgumentUsage& argument : command.arguments) {
        if (argument.names.back() != "--help")
            section += entryOf(argument);
    }
    return section;
}

} // namespace

std::string manualPage(const CommandUsage& program) {
    std::vector<std::string> synopses;
    std::string commands;
    for (const CommandUsage& command : program.subcommands) {
        synopses.push_back(synopsisOf(program, command));
        commands += sectionOf(program, command);
    }
    std::string options;
    for (const ArgumentUsage& argument : program.arguments)
        options += entryOf(argument);
    return fmt::format("{}{}.SH DESCRIPTION\n{}.SH OPTIONS\n{}.SH COMMANDS\nEach also takes \\fB\\-\\-help\\fR.\n{}{}",
                       kManualHead, join(synopses, ".br\n"), roffSentence(program.help), options, commands,
                       kManualTail);
}

} // namespace flakescope::cli
