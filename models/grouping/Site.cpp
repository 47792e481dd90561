#include "grouping/Site.h"

#include "formats/IncidentTraits.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace flakescope {
namespace {

using Frames = std::span<const Frame>;

constexpr size_t kFramesLookedAt = 64;

uint16_t markOf(const Frame& frame) {
    return static_cast<uint16_t>((frame.address != 0 ? frame.address : frame.offset) & 0xfff);
}

bool hasOffset(const Frame& frame) {
    return !frame.module.empty() && (frame.address != 0 || frame.offset != 0);
}

std::string offsetText(const Frame& frame) {
    return frame.offset != 0 ? fmt::format("{}+{:#x}", baseName(frame.module), frame.offset)
                             : fmt::format("{}+0x…{:03x}", baseName(frame.module), markOf(frame));
}

void addPart(Site& site, std::string_view key, std::string_view text) {
    site.key.append(key).append(" ");
    site.text.append(site.text.empty() ? "" : " ← ").append(text);
}

/// The module's name is left out of the key, since programs get renamed.
void addOffset(Site& site, const Frame& frame) {
    addPart(site, std::to_string(markOf(frame)), offsetText(frame));
}

/// backtrace() starts in the program's own handler, whatever its name, and the C library's trampoline follows. That
/// often has no name, and then only what follows it tells it from the library's call of main().
template <typename Predicate>
size_t skipHandler(Frames frames, Predicate isInterrupted) {
    constexpr size_t kDeepestNamed = 8;
    constexpr ptrdiff_t kDeepestUnnamed = 3;
    for (size_t i = 0; i < std::min(frames.size(), kDeepestNamed); ++i) {
        if (isSignalTrampoline(frames[i]))
            return i + 1;
    }
    const auto trampoline = std::ranges::find_if(frames, isInCLibrary);
    if (trampoline == frames.end() || trampoline - frames.begin() > kDeepestUnnamed || !trampoline->function.empty() ||
        !frames[0].file.empty())
        return 0;
    return isInterrupted(Frames(trampoline, frames.end())) ? static_cast<size_t>(trampoline - frames.begin()) : 0;
}

/// As firstFrameBelowHandler(), whatever kind of frames follow.
Frames interruptedFrames(const Stack& stack, FrameJudge& judge) {
    const Frames frames(stack.frames);
    const size_t first = skipHandler(frames, [&](Frames rest) {
        constexpr size_t kStartOfThread = 2; // frames of the C library, which may have no names
        const auto harness =
            std::ranges::find(rest, FrameRole::Harness, [&](const Frame& frame) { return judge.judge(frame).role; });
        const Frames inner(rest.begin(), harness);
        return inner.size() > kStartOfThread || !std::ranges::all_of(inner, isInCLibrary);
    });
    return frames.subspan(first, std::min(frames.size() - first, kFramesLookedAt));
}

/// The frames that recur as those of an overflowing stack do.
std::vector<const Frame*> recursionIn(Frames frames) {
    constexpr size_t kFewestTurns = 8;
    std::map<uint16_t, std::vector<const Frame*>> byMark;
    for (const Frame& frame : frames) {
        if (hasOffset(frame))
            byMark[markOf(frame)].push_back(&frame);
    }
    std::vector<const Frame*> recurring;
    for (const auto& [mark, turns] : byMark) {
        if (turns.size() >= kFewestTurns)
            recurring.push_back(turns[0]);
    }
    return recurring;
}

} // namespace

size_t firstFrameBelowHandler(const Stack& stack, FrameJudge& judge) {
    return skipHandler(stack.frames, [&](Frames rest) {
        return std::ranges::any_of(rest, [&](const Frame& frame) { return isOwnCode(judge.judge(frame).role); });
    });
}

std::optional<Site> siteWithoutSymbols(const Stack& stack, FrameJudge& judge) {
    const Frames frames = interruptedFrames(stack, judge);
    std::vector<const Frame*> unnamed;
    size_t depth = 2;
    auto frame = frames.begin();
    for (std::string_view callee; frame != frames.end(); ++frame) {
        const auto [name, role] = judge.judge(*frame);
        if (isOwnCode(role) || role == FrameRole::Harness)
            break;
        if (role == FrameRole::Unnamed && hasOffset(*frame)) {
            depth += unnamed.empty() && isAbort(callee) ? 1 : 0; // as for named frames: it may be a mere helper
            unnamed.push_back(&*frame);
        }
        callee = name;
    }
    // A recursion dies at any point of its cycle.
    if (std::vector<const Frame*> cycle = recursionIn(frames); !cycle.empty() && !unnamed.empty()) {
        std::erase_if(cycle, [&](const Frame* one) { return judge.judge(*one).role != FrameRole::Unnamed; });
        unnamed = std::move(cycle);
    }
    if (unnamed.empty())
        return std::nullopt;
    Site site;
    for (const Frame* one : std::span(unnamed).first(std::min(unnamed.size(), depth)))
        addOffset(site, *one);
    for (; frame != frames.end(); ++frame) {
        if (const std::string_view name = judge.judge(*frame).name;
            !name.empty() && markOf(*frame) != 0 && !judge.isInIgnoredFile(*frame))
            site.callers[std::string(name)].insert(markOf(*frame));
    }
    return site;
}

std::optional<Site> siteInSystemCode(const Stack& stack, FrameJudge& judge) {
    constexpr size_t kMostParts = 6; // the way from abort() to what called for it takes four or five
    Frames frames = interruptedFrames(stack, judge);
    for (size_t i = frames.size(); i > 0; --i) {
        if (isAbort(judge.judge(frames[i - 1]).name)) {
            frames = frames.subspan(i);
            break;
        }
    }
    Site site;
    size_t parts = 0;
    std::string previous;
    for (const Frame& frame : frames) {
        const auto [name, role] = judge.judge(frame);
        if (role == FrameRole::Harness || parts == kMostParts)
            break;
        const std::string function = publicNameOf(name);
        if (name.empty() ? !hasOffset(frame) : std::exchange(previous, function) == function)
            continue;
        if (name.empty())
            addOffset(site, frame);
        else
            addPart(site, function, function);
        ++parts;
    }
    return parts == 0 ? std::nullopt : std::optional(std::move(site));
}

bool areDifferentBuilds(const CallAddresses& a, const CallAddresses& b) {
    constexpr int kFewestMoved = 2; // one function may simply make two calls
    int moved = 0;
    for (const auto& [function, marks] : a) {
        const auto other = b.find(function);
        if (other != b.end() &&
            std::ranges::none_of(marks, [&](uint16_t mark) { return other->second.contains(mark); }))
            ++moved;
    }
    return moved >= kFewestMoved;
}

} // namespace flakescope
