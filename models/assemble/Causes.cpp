#include "assemble/Causes.h"

#include "formats/errors/ErrorText.h"
#include "formats/errors/Guess.h"

#include <algorithm>

namespace flakescope {
namespace {

/// From the end of a command that failed to that of the one that ran it, or to its next try. Each layer adds advice.
constexpr LineNumber kBetweenEchoes = 40;
/// From a possible cause to the end of its command, or to the next such line.
constexpr LineNumber kCauseToEnd = 20;
/// From an uncaught exception to the end of its program, which a shell or a wrapper may say in a line of its own.
constexpr LineNumber kExceptionToEnd = 4;

LineNumber lineOf(const LoggedError& error) {
    return error.incident.line;
}

/// The end of the innermost command among those that failed one after another at the step's end.
LineNumber innermostEnd(const std::vector<LineNumber>& ends) {
    auto end = ends.rbegin();
    while (end + 1 != ends.rend() && *end - end[1] <= kBetweenEchoes)
        ++end;
    return *end;
}

/// Adds the errors of the shapes that are not scanned for.
void addErrorsOfLastLines(FailedStep& step, const RuleList& rules) {
    std::vector<LoggedError>& errors = step.errors;
    for (LoggedError& error : errorsIn(rules, step.lastLines))
        errors.push_back(std::move(error));
    std::ranges::stable_sort(errors, {}, lineOf);
    errors.erase(std::ranges::unique(errors, {}, lineOf).begin(), errors.end());
    // What came before the last success counts only if nothing came after it.
    const auto later = std::ranges::upper_bound(errors, step.lastSuccess, {}, lineOf);
    if (std::any_of(later, errors.end(), [](const LoggedError& error) { return error.weight != Weight::Summary; }))
        errors.erase(errors.begin(), later);
}

const LoggedError* firstOfWeight(const std::vector<LoggedError>& errors, Weight weight, LineNumber from = 0) {
    const auto found = std::ranges::find_if(
        errors, [&](const LoggedError& error) { return error.weight == weight && lineOf(error) >= from; });
    return found == errors.end() ? nullptr : &*found;
}

/// The first of the possible causes that lead up to `end` without a long gap. Of those, a plain "error:" gives way to
/// one that says more.
const LoggedError* possibleCause(const std::vector<LoggedError>& errors, LineNumber end) {
    const LoggedError* best = nullptr;
    LineNumber reach = end;
    for (auto error = errors.rbegin(); error != errors.rend() && lineOf(*error) + kCauseToEnd >= reach; ++error) {
        if (error->weight != Weight::Possible)
            continue;
        reach = std::min(reach, lineOf(*error));
        if (!best || best->incident.errorKind == ErrorKind::Script || error->incident.errorKind != ErrorKind::Script)
            best = &*error;
    }
    return best;
}

Incident errorOf(const LoggedException& exception) {
    Incident error = exception.incident;
    error.kind = IncidentKind::Error;
    error.errorKind = ErrorKind::Script;
    error.isUncaught = true;
    error.firstLine = error.line;
    // Python says what went wrong after the frames.
    if (const std::vector<Frame> frames = error.frames(); !frames.empty() && frames[0].language == Language::Python)
        error.line = exception.lastLine;
    return error;
}

std::optional<Incident> knownCause(const FailedStep& step, LineNumber end) {
    const std::vector<LoggedError>& errors = step.errors;
    const auto disk =
        std::ranges::find(errors, ErrorKind::Disk, [](const LoggedError& error) { return error.incident.errorKind; });
    if (disk != errors.end())
        return disk->incident;
    const LoggedError* const possible = possibleCause(errors, end);
    if (const LoggedError* const fatal = firstOfWeight(errors, Weight::Fatal)) {
        // An installer says that there is no such package, after it could not reach the index.
        const bool isConsequence = possible && sourceOf(possible->incident.errorKind) == ErrorSource::Machine &&
                                   sourceOf(fatal->incident.errorKind) == ErrorSource::Dependencies &&
                                   lineOf(*possible) < lineOf(*fatal);
        return (isConsequence ? possible : fatal)->incident;
    }
    const LoggedException* const exception = step.exceptions.empty() ? nullptr : step.exceptions.back();
    if (exception && exception->incident.line < end && exception->lastLine + kExceptionToEnd >= end)
        return errorOf(*exception);
    const LoggedError* const summary = firstOfWeight(errors, Weight::Summary, end);
    const bool isVague = possible && possible->incident.errorKind == ErrorKind::Script;
    if (possible && !(isVague && summary && lineOf(*possible) > lineOf(*summary))) {
        Incident cause = possible->incident;
        if (isVague && summary)
            cause.errorKind = summary->incident.errorKind;
        return cause;
    }
    if (summary)
        return summary->incident;
    if (exception && exception->incident.line > step.lastSuccess)
        return errorOf(*exception);
    return std::nullopt;
}

} // namespace

Incident findCause(FailedStep& step, const RuleList& rules) {
    addErrorsOfLastLines(step, rules);
    const LineNumber end = innermostEnd(step.ends);
    if (std::optional<Incident> cause = knownCause(step, end)) {
        findDeeperKind(rules, *cause);
        return std::move(*cause);
    }
    const auto after = std::ranges::lower_bound(step.lastLines, end, {}, &QuotedLine::line);
    return guessError({step.lastLines.begin(), after}, end);
}

} // namespace flakescope
