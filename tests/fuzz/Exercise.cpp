#include "tests/fuzz/Exercise.h"

#include "assemble/LogParser.h"
#include "formats/commands/TestSelector.h"
#include "grouping/Grouping.h"
#include "input/LogFiles.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope::test {
namespace {

void check(const std::vector<AnalysedRun>& runs, const Grouping& grouping) {
    size_t incidents = 0;
    for (const Run& run : runs) {
        incidents += run.incidents.size();
        require(run.outcome != Outcome::Passed || std::ranges::all_of(run.incidents,
                                                                      [](const Incident& incident) {
                                                                          return incident.kind != IncidentKind::Crash ||
                                                                                 incident.retried;
                                                                      }),
                "a run with a crash has passed");
    }
    size_t grouped = 0;
    for (const Group& group : grouping.groups)
        grouped += group.incidents.size();
    require(grouped == incidents, "not every incident is in exactly one group");
}

/// As `shrink` does, with the log also as the runner's list of its tests.
bool selectTests(const Run& run, const Incident& incident, std::span<const std::string_view> lines) {
    ShellCommand command;
    command.add("./tests");
    const TestLog log{run, incident.artifact, lines};
    const std::unique_ptr<TestSelector> selector = selectorFor(command, log, incident);
    const std::string victim = selector ? selector->testOf(log, incident) : "";
    if (victim.empty())
        return false;
    selector->listing();
    for (const std::vector<std::string>& tests :
         {selector->loggedUpTo(log, victim, incident), selector->listedUpTo(log, victim)}) {
        if (!tests.empty())
            selector->select(tests, "tests.args");
    }
    return true;
}

Exercised readLog(std::string_view bytes, const Grammar& grammar) {
    Exercised result;
    LogParser parser(grammar, std::make_shared<NamePool>(), {.splitSessions = bytes.size() % 4 == 0});
    std::vector<AnalysedRun> runs;
    const auto onLog = [&](const OpenLog& log) {
        for (Run& run : parser.parse(log.text).runs) {
            if (!log.compressed && !run.incidents.empty())
                result.selections += selectTests(run, run.incidents.back(), split(bytes, '\n')) ? 1 : 0;
            runs.push_back({std::move(run)});
        }
        return Visit::Continue;
    };
    visitLogsIn(bytes,
                {onLog, [&](const std::string& /*name*/, const std::string& /*message*/) { ++result.problems; }});
    const Grouping grouping = groupIncidents(runs, grammar.rules());
    check(runs, grouping);
    result.runs = runs.size();
    result.groups = grouping.groups.size();
    return result;
}

std::optional<Rules> rulesIn(std::string_view text) {
    try {
        Rules rules = defaultRules();
        rules.add(parseRules(text, "rules.json"));
        return rules;
    } catch (const RulesError& error) {
        require(std::string_view(error.what()).starts_with("rules.json"), "a mistake in the rules has no place");
        return std::nullopt;
    }
}

} // namespace

void require(bool holds, const char* what) {
    if (!holds)
        throw std::logic_error(what);
}

Exercised exercise(std::string_view bytes) {
    if (std::optional<Rules> rules = rulesIn(before(bytes, kBeforeLog)))
        return readLog(contains(bytes, kBeforeLog) ? after(bytes, kBeforeLog) : kSomeLog, Grammar(std::move(*rules)));
    static const Grammar grammar(defaultRules());
    return readLog(bytes, grammar);
}

} // namespace flakescope::test
