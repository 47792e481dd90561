#include "formats/Budget.h"

#include "input/ByteStream.h"
#include "run/Limits.h"
#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

constexpr size_t kReportsPerCrash = 3;
constexpr size_t kLoggedExceptions = 1000;

struct Allowance {
    size_t most;
    std::string_view what;
};

// In the order of enum Limit.
constexpr std::array<Allowance, 11> kAllowances{{
    {limits::kFramesPerLog, "frames"},
    {limits::kFramesPerStack, "frames in one stack"},
    {limits::kStacksPerIncident, "stacks in one report"},
    {kReportsPerCrash * limits::kCrashesPerLog, "reports of crashes, timeouts and findings"},
    {limits::kFailuresPerLog, "failures"},
    {limits::kResultsPerLog, "test results"},
    {limits::kSessionsPerLog, "sessions"},
    {limits::kStreamsPerLog, "tagged processes"},
    {2 * limits::kResultsPerLog, "events"},
    {kLoggedExceptions, "exceptions outside any test's report"},
    {limits::kFacetsPerLog, "facet values and exit statuses"},
}};

void shorten(std::string& name) {
    if (name.size() > limits::kNameBytes || !isAscii(name))
        name = toUtf8(shortened(name, limits::kNameBytes));
}

} // namespace

bool Budget::allows(Limit limit) {
    const auto index = static_cast<size_t>(limit);
    if (++m_used[index] <= kAllowances[index].most)
        return true;
    m_exceeded[index] = true;
    return false;
}

void Budget::addFrame(Stack& stack, Frame frame) {
    if (stack.frames.size() >= limits::kFramesPerStack) {
        m_exceeded[static_cast<size_t>(Limit::FramesInStack)] = true;
    } else if (&stack != &m_spare && allows(Limit::Frames)) {
        shorten(frame.function);
        shorten(frame.file);
        shorten(frame.module);
        constexpr size_t kUsualJvmDepth = 32; // logs have such stacks by the thousand, and frames are slow to move
        if (frame.language == Language::Jvm)
            stack.frames.reserve(kUsualJvmDepth);
        stack.frames.push_back(std::move(frame));
    }
}

void Budget::addInnerFrame(Stack& stack, Frame frame) {
    if (stack.frames.size() >= limits::kFramesPerStack) {
        constexpr size_t kDropped = limits::kFramesPerStack / 2;
        stack.frames.erase(stack.frames.begin(), stack.frames.begin() + kDropped);
        m_used[static_cast<size_t>(Limit::Frames)] -= kDropped;
        m_exceeded[static_cast<size_t>(Limit::FramesInStack)] = true;
    }
    addFrame(stack, std::move(frame));
}

Stack& Budget::addStack(Incident& incident, StackRole role, std::string_view label) {
    // The thread that died is kept however many others come before it.
    if (incident.stacks.size() >= limits::kStacksPerIncident + (role == StackRole::Faulting ? 2 : 0)) {
        m_exceeded[static_cast<size_t>(Limit::Stacks)] = true;
        return m_spare;
    }
    return incident.stacks.emplace_back(Stack{role, toUtf8(shortened(label, 200))});
}

void Budget::stop() {
    throw InputError(
        fmt::format("announces more than {} crashes; the rest was not read", withCommas(limits::kCrashesRead)));
}

bool Budget::mayHaveLostTrouble() const {
    return std::ranges::any_of(std::array{Limit::Reports, Limit::Events, Limit::Failures, Limit::Results,
                                          Limit::Sessions, Limit::FacetsAndExits},
                               [&](Limit limit) { return m_exceeded[static_cast<size_t>(limit)]; });
}

std::vector<std::string> Budget::complaints() const {
    std::vector<std::string> messages;
    for (size_t i = 0; i < kLimits; ++i) {
        if (m_exceeded[i])
            messages.push_back(fmt::format("has more than {} {}; the rest were not kept",
                                           withCommas(kAllowances[i].most), kAllowances[i].what));
    }
    return messages;
}

} // namespace flakescope
