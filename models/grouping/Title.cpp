#include "grouping/Title.h"

#include "formats/IncidentTraits.h"
#include "formats/TestNames.h"
#include "text/Gist.h"
#include "text/Strings.h"

#include <algorithm>
#include <map>

namespace flakescope {
namespace {

constexpr size_t kLongestCause = 70;
constexpr size_t kLongestPlace = 80;
constexpr size_t kLongestError = 100; // its title has no place

/// The last two parts of a qualified name.
std::string_view shortFunction(std::string_view name) {
    const std::string_view separator = contains(name, "::") ? "::" : ".";
    const size_t last = name.rfind(separator);
    const size_t previous =
        last == std::string_view::npos || last == 0 ? std::string_view::npos : name.rfind(separator, last - 1);
    name =
        previous == std::string_view::npos || name.starts_with('<') ? name : name.substr(previous + separator.size());
    return afterLast(name, "/");
}

/// Without the package of a class, or the outer ones of many nested suites.
std::string_view shortTest(std::string_view test) {
    std::string_view name = trim(shortTestName(test));
    if (name.find_first_of(" /[(") == std::string_view::npos && std::ranges::count(name, '.') > 2)
        return shortFunction(name);
    while (name.size() > kLongestPlace && contains(name, " > "))
        name = after(name, " > ");
    return name;
}

/// Whether the name would tell a reader nothing: a module's body, a block or a lambda.
bool isAnonymous(std::string_view function) {
    return contains(function, "<anonymous>") || contains(function, "<main>") || function.starts_with('<') ||
           function.starts_with("lambda::") || function.starts_with("operator") || contains(function, " [as ");
}

/// Without a runner's bullet, an exception's package, runs of spaces, and what only leads on to the next line.
std::string tidied(std::string_view cause) {
    for (const std::string_view bullet : {"# ", "» "})
        skipPrefix(cause, bullet);
    cause = trim(cause);
    if (const std::string_view type = trim(before(cause, ": "));
        type.find_first_of(" /(") == std::string_view::npos && contains(type, ".") &&
        (contains(type, "E") || type.ends_with("Warning")) && !type.ends_with('.'))
        cause.remove_prefix(type.rfind('.') + 1);
    std::string text;
    for (const char c : cause.substr(0, cause.find_last_not_of(" :.,;{") + 1)) {
        if (!isSpace(c) || !text.ends_with(' '))
            text += isSpace(c) ? ' ' : c;
    }
    return text;
}

/// A bare assertion needs no word that it is one, and only some styles of output have it.
std::string_view causeOf(const Incident& incident) {
    const std::string_view plain = plainCause(incident);
    return plain.starts_with("assert ") ? plain : firstLine(incident.cause);
}

/// The first incident's if they agree on no word of it. Empty if they give no cause.
std::string commonCause(const Group& group, std::span<const AnalysedRun> runs) {
    CommonText common;
    for (const IncidentRef ref : group.incidents) {
        if (const std::string_view cause = causeOf(incidentAt(runs, ref)); !cause.empty())
            common.add(cause);
    }
    const std::string cause = common.text();
    return tidied(std::ranges::any_of(cause, isLetter) ? std::string_view(cause) : common.first());
}

std::optional<Signal> commonestSignal(const Group& group, std::span<const AnalysedRun> runs) {
    std::map<Signal, size_t> signals;
    for (const IncidentRef ref : group.incidents) {
        if (const std::optional<Signal> signal = incidentAt(runs, ref).signal)
            ++signals[*signal];
    }
    if (signals.empty())
        return std::nullopt;
    return std::ranges::max_element(signals, {}, [](const auto& entry) { return entry.second; })->first;
}

std::string errorTitle(const Incident& first, std::string_view cause) {
    for (const std::string_view repeated : {"error: ", "Error: ", "ERROR: "})
        skipPrefix(cause, repeated);
    const std::string kind(titleFor(first.errorKind));
    return cause.empty() ? kind : kind + ": " + shortenedAtWord(cause, kLongestError);
}

/// Empty if nothing says where it happened.
std::string_view placeOf(const Group& group) {
    const std::vector<FingerprintFrame>& frames = group.fingerprint.frames;
    if (frames.empty())
        return shortTest(group.fingerprint.family);
    if (!isAnonymous(frames[0].name))
        return shortFunction(frames[0].name);
    if (group.kind == IncidentKind::Failure && group.onlyTest)
        return shortTest(group.onlyTest.text());
    if (!frames[0].file.empty())
        return frames[0].file;
    const auto named = std::ranges::find_if_not(frames, isAnonymous, &FingerprintFrame::name);
    return shortFunction(named == frames.end() ? frames[0].name : named->name);
}

/// Completes a title that has no place, if anything can.
std::string insteadOfPlace(const Group& group, std::span<const AnalysedRun> runs, bool hasCause) {
    const Fingerprint& fingerprint = group.fingerprint;
    if (group.kind == IncidentKind::Crash && !fingerprint.native.empty() &&
        incidentAt(runs, group.incidents[0]).hasFrames())
        return " in " + shortened(fingerprint.native, kLongestPlace) + " (no symbols)";
    if (std::ranges::any_of(group.incidents, [&](IncidentRef ref) { return !runs[ref.run.value()].sessions.empty(); }))
        return " outside any named test";
    if (fingerprint.site)
        return " in " + shortened(before(fingerprint.site->text, " ← "), kLongestPlace);
    if (group.kind == IncidentKind::Hang)
        return " of the whole run";
    if (group.kind != IncidentKind::Crash || hasCause)
        return {};
    return " with no stack";
}

} // namespace

std::string titleOf(const Group& group, std::span<const AnalysedRun> runs) {
    const Incident& first = incidentAt(runs, group.incidents[0]);
    if (group.kind == IncidentKind::Error)
        return errorTitle(first, commonCause(group, runs));
    const std::optional<Signal> signal =
        group.kind == IncidentKind::Crash ? commonestSignal(group, runs) : std::nullopt;
    std::string cause;
    if (group.kind == IncidentKind::Finding && !first.condition.empty())
        cause = withoutMasks(first.condition);
    else if (group.kind != IncidentKind::Hang && !signal)
        cause = commonCause(group, runs);
    const std::string what = !cause.empty()                      ? shortenedAtWord(cause, kLongestCause)
                             : signal                            ? std::string(nameOf(*signal))
                             : group.kind == IncidentKind::Hang  ? "Hang"
                             : group.kind == IncidentKind::Crash ? "Crash"
                                                                 : "Failure";
    const std::string place = shortened(placeOf(group), kLongestPlace);
    if (place.empty())
        return what + insteadOfPlace(group, runs, !cause.empty());
    const bool namesPlace = what.ends_with('\'' + place + '\'') || what.ends_with(": " + place);
    return namesPlace ? what : what + " in " + place;
}

} // namespace flakescope
