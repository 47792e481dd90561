#include "search/LogSteps.h"

#include "assemble/Passes.h"
#include "formats/EventReader.h"
#include "formats/StepNames.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

Outcome outcomeOf(StepEnd end) {
    switch (end) {
    case StepEnd::Passed:
        return Outcome::Passed;
    case StepEnd::Failed:
        return Outcome::Failed;
    case StepEnd::Ignored:
        return Outcome::Unknown;
    default:
        return Outcome::Incomplete;
    }
}

/// Empty if the log gives none.
std::string nameOf(LineSpan lines, const LogText& log) {
    constexpr LineNumber kOpeningLines = 3; // a blank line and a timer may come before the command
    const LineNumber last = std::min(lines.last, log.lineCount());
    for (LineNumber line = lines.first; line <= last && line - lines.first < kOpeningLines; ++line) {
        if (std::string name = stepNameIn(log.line(line)); !name.empty())
            return name;
    }
    return stepNameIn(log.line(last));
}

bool showsStep(const LoggedMark& logged) {
    return logged.mark == Mark::StepBegan || logged.mark == Mark::StepPassed || logged.mark == Mark::StepFailed;
}

} // namespace

std::vector<NamedStep> readSteps(const LogText& log, const Rules& rules, const std::stop_token& stop) {
    if (!log.file())
        return {};
    const Grammar grammar(rules);
    NameCache names(std::make_shared<NamePool>());
    FileTail tail(*log.file(), log.start());
    PeekStream bytes(tail);
    TextStream text(bytes);
    const ParsedLog parsed = EventReader(grammar, names, {.stop = stop}).read(text);
    if (stop.stop_requested() || std::ranges::none_of(parsed.marks, showsStep))
        return {};
    const Conclusions conclusions = conclude(parsed, names, grammar.errorRules());
    std::vector<NamedStep> steps;
    for (const Step& step : conclusions.steps.list) {
        if (step.lines.first <= log.lineCount())
            steps.push_back({step.lines.first, nameOf(step.lines, log), outcomeOf(step.end), wordFor(step.end)});
    }
    // What follows the end of a step, such as the job's verdict, is no step unless it says so.
    if (steps.size() > 1 && steps.back().outcome != Outcome::Failed && steps.back().name.empty())
        steps.pop_back();
    for (NamedStep& step : steps) {
        if (step.name.empty())
            step.name = step.line == 1 ? "Start of the job" : "From line " + withCommas(step.line);
    }
    return steps;
}

} // namespace flakescope
