#include "grouping/Fingerprint.h"

#include "formats/TestNames.h"
#include "text/Mask.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

constexpr size_t kDepth = 2;

/// backtrace() starts in the program's own handler, whatever its name; libc's trampoline follows.
size_t firstFrameBelowHandler(const Stack& stack, FrameJudge& judge) {
    const std::vector<Frame>& frames = stack.frames;
    for (size_t i = 0; i < std::min<size_t>(frames.size(), 8); ++i) {
        const Frame& frame = frames[i];
        if (frame.function == "<signal handler called>" || frame.function.starts_with("__restore_rt") ||
            frame.function.starts_with("_sigtramp"))
            return i + 1;
    }
    const auto isLibc = [](const Frame& frame) {
        return baseName(frame.module).starts_with("libc.") || baseName(frame.module).starts_with("libpthread");
    };
    const auto trampoline = std::ranges::find_if(frames, isLibc);
    if (trampoline == frames.end() || trampoline - frames.begin() > 3 || !trampoline->function.empty() ||
        !frames[0].file.empty())
        return 0;
    const bool projectFollows = std::any_of(
        trampoline, frames.end(), [&](const Frame& frame) { return judge.judge(frame).role <= FrameRole::Test; });
    return projectFollows ? static_cast<size_t>(trampoline - frames.begin()) : 0;
}

struct Walk {
    std::vector<FingerprintFrame> frames;
    bool callsAbortItself = false;
};

bool isAbort(std::string_view name) {
    return name.ends_with("abort") || name.ends_with("raise") || name == "gsignal";
}

/// Collects the project's functions, each once, down to the test or the harness.
Walk walk(const Stack& stack, FrameJudge& judge) {
    Walk result;
    std::string_view callee;
    size_t cycleLength = 0;
    // Then the same build shows one frame more under a reporter that knows more names, and build marks prove nothing.
    bool helperIsUnnamed = false;
    for (size_t i = firstFrameBelowHandler(stack, judge); i < stack.frames.size() && result.frames.size() < 8; ++i) {
        const Frame& frame = stack.frames[i];
        const auto [name, role] = judge.judge(frame);
        if ((role == FrameRole::Test || role == FrameRole::Harness) && !result.frames.empty())
            break;
        if (role > FrameRole::Test) {
            helperIsUnnamed |= result.frames.empty() && role == FrameRole::Unnamed && isAbort(callee);
            callee = name;
            continue;
        }
        if (result.frames.empty())
            result.callsAbortItself = isAbort(callee);
        FingerprintFrame entry{std::string(name),
                               frame.language == Language::Python ? std::string(baseName(frame.file)) : std::string(),
                               static_cast<uint16_t>(helperIsUnnamed ? 0 : frame.address & 0xfff)};
        const auto known = std::ranges::find(result.frames, entry.key(), &FingerprintFrame::key);
        if (known == result.frames.end())
            result.frames.push_back(std::move(entry));
        else if (known == result.frames.begin() && cycleLength == 0)
            cycleLength = result.frames.size();
        if (role == FrameRole::Test)
            break;
    }
    // A recursion dies at any point of its cycle.
    std::sort(result.frames.begin(), result.frames.begin() + static_cast<ptrdiff_t>(cycleLength),
              [](const auto& a, const auto& b) { return a.name < b.name; });
    return result;
}

const Stack* nativeStack(const Incident& incident) {
    const auto found = std::ranges::find_if(incident.stacks, [](const Stack& stack) {
        return stack.role == StackRole::Faulting && !stack.frames.empty() &&
               stack.frames[0].language == Language::Native;
    });
    return found == incident.stacks.end() ? nullptr : &*found;
}

std::string maskedCause(const Incident& incident) {
    std::string_view cause = firstLine(incident.cause);
    skipPrefix(cause, "AssertionError: "); // pytest shows it in some styles only
    return shortened(maskMessage(cause), 200);
}

/// Without symbols, the library is all that is known.
std::string_view innermostModule(const Incident& incident, FrameJudge& judge) {
    const Stack* const stack = nativeStack(incident);
    for (size_t i = 0; stack && i < stack->frames.size(); ++i) {
        if (!stack->frames[i].module.empty() && judge.judge(stack->frames[i]).role == FrameRole::Unnamed)
            return before(baseName(stack->frames[i].module), ".");
    }
    return {};
}

/// UBSan names a line of source even where it prints no stack.
std::string placeOf(const Incident& finding) {
    if (finding.stacks.empty() || finding.stacks[0].frames.empty() || finding.stacks[0].frames[0].file.empty())
        return {};
    const Frame& frame = finding.stacks[0].frames[0];
    return fmt::format("{}:{}", baseName(frame.file), frame.line);
}

// What stands before the program in a command: assignments, options, numbers, launchers and interpreters.
const Pattern kNoProgram(
    R"(^(?:-.*|\w+=.*|[\d.,-]+[smh]?|[A-Z_]+|run|env|exec|time|timeout|nice|nohup|sudo|stdbuf|setarch|taskset|numactl|xvfb-run|mpirun|mpiexec|srun|torchrun|gdb|valgrind|uv|(?:ba)?sh|java|node|python[\d.]*(?:\.exe)?|)$)");

std::string_view programOf(std::string_view command) {
    // A launcher's options have bare words as values.
    const bool needsPath = contains(command, "mpirun ") || contains(command, "mpiexec ") || contains(command, "srun ");
    for (const std::string_view word : split(command, ' ')) {
        if ((!needsPath || contains(word, "/") || word.ends_with(".py")) && !contains(word, "=") &&
            !kNoProgram.matches(baseName(word)))
            return baseName(word);
    }
    return {};
}

} // namespace

const Stack* principalStack(const Incident& incident) {
    const Stack* best = nullptr;
    const auto rank = [](const Stack& stack) {
        return stack.role == StackRole::Cause                 ? 3
               : stack.role == StackRole::Other               ? 0
               : stack.frames[0].language == Language::Python ? 2
                                                              : 1;
    };
    for (const Stack& stack : incident.stacks) {
        if (!stack.frames.empty() && (!best || rank(stack) > rank(*best) || stack.role == StackRole::Cause))
            best = &stack;
    }
    return best;
}

Fingerprint fingerprintOf(const Incident& incident, FrameJudge& judge) {
    Fingerprint fingerprint{.kind = incident.kind};
    const Stack* const principal = principalStack(incident);
    const Stack* const native = nativeStack(incident);
    Walk found = principal && principal->role != StackRole::Other ? walk(*principal, judge) : Walk();
    if (native && native != principal) {
        Walk below = walk(*native, judge);
        if (found.frames.empty())
            found = std::move(below);
        else if (!below.frames.empty() && below.frames[0].name != "main")
            fingerprint.native = below.frames[0].name;
    }
    // A function that calls abort() itself is often a helper that the rules do not know.
    fingerprint.depth = std::min(found.frames.size(), kDepth + (found.callsAbortItself ? 1 : 0));
    found.frames.resize(std::min(found.frames.size(), fingerprint.depth + 1));
    fingerprint.frames = std::move(found.frames);

    if (incident.kind == IncidentKind::Failure || fingerprint.frames.empty())
        fingerprint.message = maskedCause(incident);
    if (fingerprint.frames.empty()) {
        fingerprint.family = testFamily(incident.test.text());
        fingerprint.qualifier = incident.signal ? nameOf(*incident.signal) : "";
        fingerprint.native = innermostModule(incident, judge);
        if (const std::string place = incident.kind == IncidentKind::Finding ? placeOf(incident) : ""; !place.empty()) {
            fingerprint.native = place;
            fingerprint.message = maskMessage(incident.condition);
            fingerprint.family.clear();
        } else if (incident.kind == IncidentKind::Crash && fingerprint.family.empty() && fingerprint.native.empty()) {
            fingerprint.native = maskMessage(programOf(incident.command));
        }
    } else if (incident.kind != IncidentKind::Failure) {
        // Memory errors show as any signal, or none, depending on the allocator and the sanitizer.
        fingerprint.qualifier = incident.signal == Signal::Fpe ? "SIGFPE" : maskMessage(incident.condition);
    }
    return fingerprint;
}

std::string Fingerprint::keyWith(const std::vector<FingerprintFrame>& others, std::string_view nativeFunction) const {
    std::string text = fmt::format("{}\n{}\n{}\n{}\n{}", nameOf(kind), qualifier, message, family, nativeFunction);
    for (const FingerprintFrame& frame : others)
        text += '\n' + frame.key();
    return text;
}

std::string Fingerprint::key() const {
    return keyWith({frames.begin(), frames.begin() + static_cast<ptrdiff_t>(depth)}, native);
}

std::string Fingerprint::describe() const {
    std::vector<std::string> parts;
    if (depth > 0) {
        std::vector<std::string> names;
        if (!native.empty())
            names.push_back(native);
        for (size_t i = 0; i < depth; ++i)
            names.push_back(frames[i].name);
        parts.push_back(fmt::format("the innermost {} {}", names.size() == 1 ? "frame" : "frames", join(names, " ← ")));
    } else {
        parts.push_back(family.empty() ? "no usable stack and no test" : "no usable stack, and the test " + family);
    }
    if (depth == 0 && !native.empty())
        parts.push_back("in " + native);
    if (!qualifier.empty())
        parts.push_back(qualifier);
    if (!message.empty())
        parts.push_back("the message “" + message + "”");
    return join(parts, "; ");
}

} // namespace flakescope
