#include "compare/Pasted.h"

#include "assemble/LogParser.h"
#include "formats/stacks/ExceptionText.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"
#include "input/Escapes.h"
#include "run/Limits.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

void forEachLine(std::string_view text, const std::function<void(const Line&)>& read) {
    std::string buffer;
    LineNumber number = 0;
    for (const std::string_view raw : split(text, '\n')) {
        ++number;
        if (const std::string_view line = trimRight(stripEscapes(raw.substr(0, limits::kLineBytes), buffer));
            !line.empty())
            read({line, number});
    }
}

Incident nativeStackIn(std::string_view text) {
    Budget budget;
    Report death;
    NativeStackReader reader(budget);
    reader.open(death, {});
    forEachLine(text, [&](const Line& line) {
        // A selection made with the mouse often starts just after the first frame's number.
        if (!reader.read(line) && line.number == 1 && trimLeft(line.text).starts_with("0x"))
            reader.read({"#0  " + std::string(trimLeft(line.text)), line.number});
    });
    return std::move(death.incident);
}

Incident exceptionIn(std::string_view text) {
    Budget budget;
    ExceptionText reader(budget);
    forEachLine(text, [&](const Line& line) { reader.read(line); });
    Incident incident = reader.isEmpty() ? Incident() : reader.take();
    incident.kind = IncidentKind::Failure;
    return incident;
}

/// A dump of Python's threads has "line 7 in f", innermost first. A traceback prints "line 7, in f", innermost last.
Incident threadDumpIn(std::string_view text) {
    Budget budget;
    Stack stack;
    bool hasEnded = false;
    forEachLine(text, [&](const Line& line) {
        hasEnded = hasEnded || (!stack.frames.empty() && contains(line.text, "most recent call first"));
        if (std::optional<Frame> frame = parsePythonFrame(line); frame && !hasEnded && !contains(line.text, ", in "))
            budget.addFrame(stack, std::move(*frame));
    });
    return {.stacks = {std::move(stack)}};
}

Incident bareStackIn(std::string_view text) {
    Incident best;
    for (const auto read : {threadDumpIn, exceptionIn, nativeStackIn}) {
        if (Incident found = read(text); found.frames().size() > best.frames().size())
            best = std::move(found);
    }
    best.line = 1;
    return best;
}

} // namespace

DiffSide readPasted(std::string_view text, const Collection* known) {
    const auto pasted = std::make_shared<Collection>();
    pasted->rules = known ? known->rules : defaultRules();
    pasted->names = std::make_shared<NamePool>();
    const Grammar grammar(pasted->rules);
    AnalysedRun& run = pasted->runs.emplace_back(
        AnalysedRun{LogParser(grammar, pasted->names).parse(std::string(text) + '\n').runs.at(0)});
    run.path = "Pasted text";
    std::optional<uint32_t> index = run.mainIncident();
    if (!index || !run.incidents[*index].hasFrames()) {
        if (Incident bare = bareStackIn(text); bare.hasFrames()) {
            run.incidents = {std::move(bare)};
            index = 0;
        }
    }
    if (!index)
        return {};
    pasted->grouping = groupIncidents(pasted->runs, pasted->rules);
    return {pasted, {RunId(0), *index}};
}

} // namespace flakescope
