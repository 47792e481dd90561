#include "formats/TestNames.h"

#include "formats/Profile.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {

std::string testFamily(std::string_view name) {
    if (name.ends_with(']') || name.ends_with(')')) {
        const size_t open = name.find_first_of("[(");
        if (open != std::string_view::npos && open > 0)
            return std::string(name.substr(0, open));
    }
    // In a path or a sentence, a slash sets off no parameter.
    if (contains(name, "::") || contains(name, " ") || name.starts_with("//") || name.ends_with(".py"))
        return std::string(name);
    for (const Profile& profile : allProfiles()) {
        if (std::optional<std::string> family = profile.familyOf ? profile.familyOf(name) : std::nullopt)
            return std::move(*family);
    }
    return std::string(before(name, "/"));
}

std::string_view shortTestName(std::string_view name) {
    const size_t separator = name.substr(0, name.find_first_of("[(")).rfind("::");
    return separator == std::string_view::npos ? name : name.substr(separator + 2);
}

bool expectsDeath(std::string_view test) {
    return std::ranges::any_of(
        allProfiles(), [&](const Profile& profile) { return profile.expectsDeath && profile.expectsDeath(test); });
}

std::array<std::string, 3> keysOfTest(std::string_view test) {
    const std::string family = testFamily(test);
    const std::string_view function = shortTestName(family);
    return {std::string(function), std::string(afterLast(function, ".")), replaceAll(family, ".", "_")};
}

std::string_view testKeyOf(const Frame& frame) {
    for (const Profile& profile : allProfiles()) {
        if (const std::string_view key = profile.testKeyOf ? profile.testKeyOf(frame.function) : ""; !key.empty())
            return key;
    }
    return frame.function;
}

bool stackIsIn(const Incident& incident, std::string_view test) {
    if (!incident.hasFrames())
        return false;
    const std::array<std::string, 3> keys = keysOfTest(test);
    return findFrame(incident,
                     [&](const Frame& frame) { return std::ranges::find(keys, testKeyOf(frame)) != keys.end(); });
}

std::string testOfStack(const Incident& incident, const SessionLog* session) {
    for (const Profile& profile : allProfiles()) {
        if (std::string test = profile.testOfStack ? profile.testOfStack(incident, session) : ""; !test.empty())
            return test;
    }
    return {};
}

const Frame* findFrame(const Incident& incident, const std::function<bool(const Frame&)>& isWanted) {
    for (const bool faulting : {true, false}) {
        for (const Stack& stack : incident.stacks) {
            if ((stack.role == StackRole::Faulting) != faulting)
                continue;
            if (const auto frame = std::find_if(stack.frames.rbegin(), stack.frames.rend(), std::cref(isWanted));
                frame != stack.frames.rend())
                return &*frame;
        }
    }
    return nullptr;
}

bool hasFunction(const Incident& incident, std::string_view name) {
    return !name.empty() && findFrame(incident, [&](const Frame& frame) { return frame.function == name; });
}

} // namespace flakescope
