#include "rules/LineRule.h"

#include "text/Strings.h"

#include <algorithm>

namespace flakescope {

Match LineRule::match(std::string_view line) const {
    const bool isTriggered = triggers.empty() || std::ranges::any_of(triggers, [&](const std::string& trigger) {
                                 return contains(line, trigger);
                             });
    // Filling in the groups is much slower than saying no.
    return isTriggered && (meaning == Meaning::Frame || pattern.matches(line)) ? pattern.match(line) : Match();
}

std::string_view nameOf(Origin origin) {
    constexpr std::array<std::string_view, 5> kNames{"runtime", "handler", "parent", "launcher", "exit_code"};
    return kNames.at(static_cast<size_t>(origin));
}

std::string_view nameOf(Certainty certainty) {
    constexpr std::array<std::string_view, 4> kNames{"certain", "only_text", "survivable", "may_be_handled"};
    return kNames.at(static_cast<size_t>(certainty));
}

std::string_view nameOf(Trust trust) {
    constexpr std::array<std::string_view, 4> kNames{"hint", "stated", "installed", "listed"};
    return kNames.at(static_cast<size_t>(trust));
}

std::string_view nameOf(Meaning meaning) {
    constexpr std::array<std::string_view, 10> kNames{"crash",   "exit",        "timeout", "stop", "success",
                                                      "failure", "not_started", "facet",   "test", "frame"};
    return kNames.at(static_cast<size_t>(meaning));
}

std::string_view nameOf(Body body) {
    constexpr std::array<std::string_view, 3> kNames{"nothing", "frames", "text_and_frames"};
    return kNames.at(static_cast<size_t>(body));
}

} // namespace flakescope
