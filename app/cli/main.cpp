// The command line. It is the only file that includes CLI11, which is slow to compile.

#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "app/cli/Usage.h"
#include "report/Csv.h"
#include "report/SummaryReport.h"
#include "text/Strings.h"
#include "trends/Calendar.h"
#include "trials/slurm/NodeTrial.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <malloc.h>

namespace flakescope::cli {
namespace {

template <typename Value>
void addChoice(CLI::App& command, const std::string& name, std::optional<Value>& target,
               const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
    std::vector<std::string> words;
    std::ranges::transform(choices, std::back_inserter(words), [](const auto& choice) { return choice.first; });
    const auto choose = [&target, choices](const std::string& word) {
        target = std::ranges::find(choices, word, [](const auto& choice) { return choice.first; })->second;
    };
    command.add_option_function<std::string>(name, choose, help)->check(CLI::IsMember(words))->type_name("");
}

CLI::Option* addRepeatable(CLI::App& command, const std::string& name, std::vector<std::string>& target,
                           const std::string& valueName, const std::string& help) {
    return command.add_option(name, target, help)->allow_extra_args(false)->type_name(valueName);
}

void addReadingOptions(CLI::App& command, InputOptions& input) {
    addRepeatable(command, "--rules", input.rulesFiles, "FILE", "Apply a rules file");
    addRepeatable(command, "--symbols", input.symbols, "PATH",
                  "Name frames by this program, library or debug file, or by a folder of them");
}

enum class Csv : uint8_t { Refused, Written };

void addOutputOptions(CLI::App& command, OutputOptions& output, InputOptions& input, Csv csv = Csv::Refused) {
    std::vector<std::pair<std::string, Format>> formats{{"text", Format::Text},
                                                        {"markdown", Format::Markdown},
                                                        {"json", Format::Json},
                                                        {"pdf", Format::Pdf},
                                                        {"html", Format::Html}};
    if (csv == Csv::Written)
        formats.emplace_back("csv", Format::Csv);
    addChoice(command, "--format", output.format, formats, "Without it, the ending of -o decides; otherwise text");
    command.add_option("-o,--output", output.file, "Write here, not to standard output")->type_name("FILE");
    command.add_option("--markdown-limit", output.markdownLimit, "Keep markdown under N characters; 0 for no limit")
        ->check(CLI::Range(int64_t{0}, int64_t{INT64_MAX}).description(""))
        ->type_name("N")
        ->capture_default_str();
    addReadingOptions(command, input);
}

std::string checkFacetValue(const std::string& text) {
    return contains(text, "=") && text[0] != '=' ? "" : "\"" + text + "\" is not of the form FACET=VALUE";
}

void addInputOptions(CLI::App& command, InputOptions& input) {
    addRepeatable(command, "--exclude", input.excludes, "GLOB", "Leave out the files and folders that match");
    addRepeatable(command, "--where", input.where, "FACET=VALUE", "Count only the runs that have this facet value")
        ->check(checkFacetValue);
    command.add_flag("--split-sessions", input.splitSessions, "Make a run of each test session in a log");
    command.add_option("-j,--jobs", input.jobs, "Read with N threads; by default one per processor")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
}

CLI::Option* addCount(CLI::App& command, const std::string& name, std::optional<unsigned>& target,
                      const std::string& help, unsigned most = 100'000'000) {
    return command.add_option(name, target, help)->check(CLI::Range(1U, most).description(""))->type_name("N");
}

void addTrialOptions(CLI::App& command, TrialOptions& options) {
    command.add_option("-o,--output", options.folder, "Where the logs go; it goes on from those that are there")
        ->required()
        ->type_name("FOLDER");
    addCount(command, "-j,--jobs", options.jobs, "Run N trials at a time; by default one, or 32 on Slurm", 1024);
    command.add_option("--timeout", options.timeoutSeconds, "End a trial and its children after this long")
        ->check(CLI::Range(0.001, 1e8).description(""))
        ->check([](const std::string& text) { return containsIgnoringCase(text, "nan") ? text + " is no number" : ""; })
        ->type_name("SECONDS");
    command.add_flag("--stacks", options.takesStacks, "Write the stacks of a crash or a hang into the log");
    command.add_flag("--pty", options.usesTerminal, "Give the command a terminal, so that it holds no lines back");
    command.add_flag("--slurm")->description("Run the trials as job arrays; --slurm=OPTIONS passes those to sbatch");
    command.add_flag("--json-progress", options.printsProgressAsJson,
                     "Print progress to standard error, as lines of JSON");
    command.footer("After the options: -- COMMAND [ARG...]. No shell reads the command.");
    command.parse_complete_callback([&options] {
        if (options.command.empty())
            throw CLI::RequiredError("-- COMMAND");
    });
}

bool runsTrials(std::string_view subcommand) {
    constexpr std::array<std::string_view, 4> kRunTrials{"repeat", "amplify", "shrink", "bisect"};
    return std::ranges::find(kRunTrials, subcommand) != kRunTrials.end();
}

/// Takes the command, and sbatch's options, off the arguments: CLI11 would take a word such as [a,b] for a list.
TrialOptions takeTrialWords(int& argc, char** argv) {
    TrialOptions options;
    if (argc < 2 || !runsTrials(argv[1]))
        return options;
    int kept = 2;
    for (int at = 2; at < argc; ++at) {
        const std::string_view word = argv[at];
        if (word == "--") {
            options.command.assign(argv + at + 1, argv + argc);
            break;
        }
        if (before(word, "=") == "--slurm")
            options.slurm = after(word, "=");
        else
            argv[kept++] = argv[at];
    }
    argc = kept;
    return options;
}

CLI::App& addRepeatCommand(CLI::App& app, RepeatOptions& options, TrialOptions& trials) {
    CLI::App& command = *app.add_subcommand("repeat", "Run a command many times, with a log for each trial");
    addCount(command, "-n,--count", options.count, "How many trials to run")->type_name("COUNT");
    addCount(command, "--until-hits", options.untilHits,
             "Stop after N bad runs; --count is then a limit, and may be left out");
    addRepeatable(command, "--under", options.conditions, "CONDITION,...", "Run under conditions that amplify found")
        ->delimiter(',');
    addTrialOptions(command, trials);
    command.callback([&options] {
        if (!options.count && !options.untilHits)
            throw CLI::RequiredError("--count");
    });
    return command;
}

CLI::App& addExperiment(CLI::App& app, const std::string& name, const std::string& help, ExperimentOptions& options) {
    CLI::App& command = *app.add_subcommand(name, help);
    addTrialOptions(command, options.trials);
    addCount(command, "--max-runs", options.maxRuns, "Give up after N trials, with those that the folder has");
    addChoice<Format>(
        command, "--format", options.output.format,
        {{"text", Format::Text}, {"markdown", Format::Markdown}, {"json", Format::Json}, {"html", Format::Html}},
        "Of the result; by default text");
    return command;
}

void addGroupOption(CLI::App& command, ExperimentOptions& options) {
    command.add_option("--group", options.group, "Count only this group as a hit")->type_name("ID");
}

CLI::App& addBisectCommand(CLI::App& app, BisectOptions& options, ExperimentOptions& experiment) {
    CLI::App& command = addExperiment(app, "bisect", "Find the commit that brought in an intermittent bug", experiment);
    command.add_option("--good", options.good, "A commit without the bug")->required()->type_name("REV");
    command.add_option("--bad", options.bad, "A later commit with it")->required()->type_name("REV");
    command
        .add_option("--build", options.build, "Run this in each commit's checkout first; if it fails, skip the commit")
        ->type_name("SHELL_LINE");
    addGroupOption(command, experiment);
    return command;
}

CLI::App& addCompareCommand(CLI::App& app, CompareOptions& options) {
    CLI::App& command = *app.add_subcommand("compare", "Say which crashes and failures a change removed or brought");
    command.add_option("PATH", options.paths, "The runs before and the runs after; with --facet, one path")
        ->required()
        ->type_name("");
    command.add_option("--facet", options.facet, "Compare the runs that have value A with those that have B")
        ->type_name("NAME=A,B");
    return command;
}

CLI::App& addDiffCommand(CLI::App& app, DiffOptions& options) {
    CLI::App& command = *app.add_subcommand("diff", "Compare the backtraces of two crashes or failures");
    command.add_option("LOG_A", options.left, "A log's first crash, or else failure; LOG:LINE for the one at a line")
        ->required()
        ->type_name("");
    command.add_option("LOG_B", options.right, "The same for the other side")->required()->type_name("");
    command.add_flag("--addresses", options.addresses, "Count different addresses as a change");
    command.add_flag("--paths", options.paths, "Count different directories as a change");
    command.add_flag("--lines", options.lines, "Count different line numbers as a change");
    return command;
}

CLI::App& addLogDiffCommand(CLI::App& app, LogDiffArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("logdiff", "Show what a bad run printed that passing runs do not, and what it lacks");
    command.add_option("LOG", arguments.log, "The bad run: a log, its folder, or - for standard input")
        ->required()
        ->type_name("");
    command.add_option("PATH", arguments.paths, "Folders, logs and archives with passing runs")
        ->required()
        ->type_name("");
    return command;
}

CLI::App& addRecordCommand(CLI::App& app, RecordArguments& arguments, InputOptions& input) {
    CLI::App& command = *app.add_subcommand("record", "Add runs to a history, which outlasts their logs");
    command.add_option("HISTORY", arguments.history, "The file, by habit NAME.flakescope; it is created if need be")
        ->required()
        ->type_name("");
    command
        .add_option("PATH", arguments.paths, "A folder, a log, an archive, another history, or - for standard input")
        ->required()
        ->type_name("");
    addRepeatable(command, "--set", arguments.facets, "FACET=VALUE", "Give the runs this facet, such as commit=HASH")
        ->check(checkFacetValue);
    addReadingOptions(command, input);
    addInputOptions(command, input);
    return command;
}

CLI::App& addPruneCommand(CLI::App& app, PruneArguments& arguments) {
    CLI::App& command = *app.add_subcommand("prune", "Remove old runs from a history, and give the space back");
    command.add_option("HISTORY", arguments.history, "The file")->required()->type_name("");
    CLI::App& limit = *command.add_option_group("Which runs");
    limit.add_option("--before", arguments.before, "Remove those that started before this day or time, in UTC")
        ->type_name("DATE");
    addCount(limit, "--keep-days", arguments.keptDays, "Keep those of the last N days", 100'000);
    limit.require_option(1);
    return command;
}

ArgumentUsage usageOf(const CLI::Option& option) {
    ArgumentUsage usage{.help = option.get_description(),
                        .byDefault = option.get_default_str(),
                        .isRequired = option.get_required(),
                        .repeats = option.get_items_expected_max() > 1};
    for (const std::string& name : option.get_snames())
        usage.names.push_back("-" + name);
    for (const std::string& name : option.get_lnames())
        usage.names.push_back("--" + name);
    if (usage.names.empty())
        usage.names.push_back(option.get_name());
    const std::string type = option.get_type_name(); // "FILE", or ":{crash,failure,new}"
    if (contains(type, "{")) {
        for (const std::string_view choice : split(before(after(type, "{"), "}"), ','))
            usage.choices.emplace_back(choice);
    } else if (option.get_items_expected_max() > 0) {
        usage.value = before(type, ":");
    }
    return usage;
}

CommandUsage usageOf(const CLI::App& command) {
    CommandUsage usage{
        .name = command.get_name(), .help = command.get_description(), .runsCommand = runsTrials(command.get_name())};
    for (const CLI::Option* const option : command.get_options())
        usage.arguments.push_back(usageOf(*option));
    for (const CLI::App* const inner : command.get_subcommands({})) {
        if (!inner->get_name().empty()) {
            usage.subcommands.push_back(usageOf(*inner));
            continue;
        }
        for (const CLI::Option* const option : inner->get_options()) { // of a group of options
            if (option == inner->get_help_ptr())
                continue;
            usage.arguments.push_back(usageOf(*option));
            usage.arguments.back().isAlternative = inner->get_require_option_min() == 1;
        }
    }
    return usage;
}

ExitStatus run(int argc, char** argv) {
    if (argc == 3 && argv[1] == kNodeSubcommand) {
        runNodeTrial(TaskFiles(argv[2]));
        return ExitStatus::Ok;
    }
    CLI::App app("Says from raw test logs how often runs crash, in which test, and whether it is one bug or several.",
                 "flakescope-cli");
    app.set_version_flag("--version", "flakescope-cli " FLAKESCOPE_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "Exit status: 0 when done, 1 when --fail-on trips, 2 for a wrong call or a path that cannot be read or written.");
    InputOptions input;
    OutputOptions output{.markdownLimit = kMarkdownLimit};

    ReportOptions reportOptions;
    CLI::App& reportCommand = *app.add_subcommand("report", "Summarise folders, logs and archives");
    reportCommand
        .add_option("PATH", reportOptions.paths, "A folder, a log, an archive, a history, or - for standard input")
        ->required()
        ->type_name("");
    addChoice<FailOn>(reportCommand, "--fail-on", reportOptions.failOn,
                      {{"crash", FailOn::Crash}, {"failure", FailOn::Failure}, {"new", FailOn::New}},
                      "Exit with 1 if a run crashed; if one crashed, timed out, failed or is incomplete; or if such a "
                      "run holds anything that is not known");
    reportCommand
        .add_option("--history", reportOptions.history, "Judge by this history which groups are new, known or returned")
        ->type_name("FILE");
    reportCommand
        .add_option("--since", reportOptions.since,
                    "Write a short digest of the runs since a date, a time, or 24h, 7d or 2w ago")
        ->type_name("WHEN");
    addChoice<PeriodUnit>(reportCommand, "--period", reportOptions.period,
                          {{"day", PeriodUnit::Day}, {"week", PeriodUnit::Week}, {"month", PeriodUnit::Month}},
                          "Give the rates of trends by this, and not by what fits their span");
    reportCommand.add_flag("--no-suspects", reportOptions.skipsSuspects,
                           "Do not look for what sets the bad runs apart, which reads logs a second time");
    reportCommand.add_option("--source", reportOptions.sourceFolder, "Quote each faulting line from this checkout")
        ->type_name("FOLDER");
    addOutputOptions(reportCommand, output, input, Csv::Written);
    addChoice<CsvTable>(reportCommand, "--table", reportOptions.table,
                        {{"runs", CsvTable::Runs}, {"tests", CsvTable::Tests}, {"groups", CsvTable::Groups}},
                        "What a row of the CSV is; by default runs");
    addInputOptions(reportCommand, input);

    ExperimentOptions experiment{.trials = takeTrialWords(argc, argv), .output = output};
    RepeatOptions repeatOptions;
    const CLI::App& repeatCommand = addRepeatCommand(app, repeatOptions, experiment.trials);
    CLI::App& amplifyCommand =
        addExperiment(app, "amplify", "Find the conditions under which a bug strikes most", experiment);
    addGroupOption(amplifyCommand, experiment);
    std::string badLog;
    CLI::App& shrinkCommand =
        addExperiment(app, "shrink", "Find the tests that must run before a bug shows", experiment);
    shrinkCommand.add_option("--from", badLog, "A log with the bug; LOG:LINE for the one at a line")
        ->required()
        ->type_name("LOG");
    BisectOptions bisectOptions;
    const CLI::App& bisectCommand = addBisectCommand(app, bisectOptions, experiment);

    CompareOptions compareOptions;
    CLI::App& compareCommand = addCompareCommand(app, compareOptions);
    addOutputOptions(compareCommand, output, input);
    addInputOptions(compareCommand, input);

    DiffOptions diffOptions;
    CLI::App& diffCommand = addDiffCommand(app, diffOptions);
    addOutputOptions(diffCommand, output, input);

    LogDiffArguments logDiffArguments;
    CLI::App& logDiffCommand = addLogDiffCommand(app, logDiffArguments);
    addOutputOptions(logDiffCommand, output, input);
    addInputOptions(logDiffCommand, input);

    RecordArguments recordArguments;
    const CLI::App& recordCommand = addRecordCommand(app, recordArguments, input);
    PruneArguments pruneArguments;
    const CLI::App& pruneCommand = addPruneCommand(app, pruneArguments);

    std::string explained;
    CLI::App& explainCommand =
        *app.add_subcommand("explain", "Show the events in a log, and what was concluded from them");
    explainCommand.add_option("LOG", explained, "A log, the folder of one run, or - for standard input")
        ->required()
        ->type_name("");
    addOutputOptions(explainCommand, output, input);

    if (argc > 1 && (argv[1] == kManualSubcommand || argv[1] == kCompleteSubcommand)) {
        const std::vector<std::string_view> words(argv + 2, argv + argc);
        std::cout << (argv[1] == kManualSubcommand ? manualPage(usageOf(app)) : completionsOf(usageOf(app), words));
        return ExitStatus::Ok;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0)
            throw CommandError(std::string(error.what()) + "; see --help");
        app.exit(error);
        return ExitStatus::Ok;
    }
    if (reportCommand)
        return report(reportOptions, input, output);
    if (repeatCommand)
        return repeat(repeatOptions, experiment.trials);
    if (amplifyCommand)
        return amplify(experiment);
    if (shrinkCommand)
        return shrink(badLog, experiment);
    if (bisectCommand)
        return bisect(bisectOptions, experiment);
    if (compareCommand)
        return compare(compareOptions, input, output);
    if (diffCommand)
        return diff(diffOptions, input, output);
    if (logDiffCommand)
        return logDiff(logDiffArguments, input, output);
    if (recordCommand)
        return record(recordArguments, input);
    if (pruneCommand)
        return prune(pruneArguments);
    if (explainCommand)
        return explain(explained, input, output);
    std::cerr << app.help();
    return ExitStatus::Trouble;
}

} // namespace
} // namespace flakescope::cli

int main(int argc, char** argv) {
    using namespace flakescope::cli;
    std::signal(SIGXFSZ, SIG_IGN); // a write past the size limit is then an error that can be reported
#ifdef __GLIBC__
    // A thread's heap otherwise grows by a system call for each page.
    ::mallopt(M_TOP_PAD, 16 << 20);
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
    try {
        return static_cast<int>(run(argc, argv));
    } catch (const std::bad_alloc&) {
        warn("there is not enough memory");
    } catch (const std::exception& error) {
        warn(error.what());
    }
    return static_cast<int>(ExitStatus::Trouble);
}
