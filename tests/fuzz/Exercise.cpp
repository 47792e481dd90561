#include "tests/fuzz/Exercise.h"

#include "assemble/LogParser.h"
#include "grouping/Grouping.h"
#include "input/LogFiles.h"

#include <algorithm>

namespace flakescope::test {
namespace {

void require(bool holds, const char* what) {
    if (!holds)
        throw std::logic_error(what);
}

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

} // namespace

size_t exercise(std::string_view bytes) {
    size_t problems = 0;
    Rules rules = defaultRules();
    try {
        rules.add(parseRules(bytes, "rules.json"));
    } catch (const RulesError& error) {
        require(std::string_view(error.what()).starts_with("rules.json"), "a mistake in the rules has no place");
    }

    static const Grammar grammar(defaultRules());
    LogParser parser(grammar, std::make_shared<NamePool>(), {.splitSessions = bytes.size() % 4 == 0});
    std::vector<AnalysedRun> runs;
    const auto onLog = [&](const OpenLog& log) {
        for (Run& run : parser.parse(log.text).runs)
            runs.push_back({std::move(run)});
        return Visit::Continue;
    };
    visitLogsIn(bytes, {onLog, [&](const std::string& /*name*/, const std::string& /*message*/) { ++problems; }});
    check(runs, groupIncidents(runs, rules));
    return runs.size() + problems;
}

} // namespace flakescope::test
