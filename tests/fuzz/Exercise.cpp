#include "tests/fuzz/Exercise.h"

#include "assemble/LogParser.h"
#include "grouping/Grouping.h"
#include "input/LogFiles.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope::test {
namespace {

constexpr std::string_view kSomeLog = R"(+ ./kiln_test
[==========] Running 2 tests from 1 test suite.
[ RUN      ] Kiln.Cools
kiln.cc:7: Failure
still warm
[  FAILED  ] Kiln.Cools (1 ms)
[ RUN      ] Kiln.Heats
==41==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000008
    #0 0x55d1c0 in kiln::heat() /src/kiln.cc:12
    #1 0x55d2f4 in Kiln_Heats_Test::TestBody() /src/kiln_test.cc:30
)";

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

Exercised readLog(std::string_view bytes, const Grammar& grammar) {
    Exercised result;
    LogParser parser(grammar, std::make_shared<NamePool>(), {.splitSessions = bytes.size() % 4 == 0});
    std::vector<AnalysedRun> runs;
    const auto onLog = [&](const OpenLog& log) {
        for (Run& run : parser.parse(log.text).runs)
            runs.push_back({std::move(run)});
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

Exercised exercise(std::string_view bytes) {
    if (std::optional<Rules> rules = rulesIn(before(bytes, kBeforeLog)))
        return readLog(contains(bytes, kBeforeLog) ? after(bytes, kBeforeLog) : kSomeLog, Grammar(std::move(*rules)));
    static const Grammar grammar(defaultRules());
    return readLog(bytes, grammar);
}

} // namespace flakescope::test
