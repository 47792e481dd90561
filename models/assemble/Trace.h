#pragma once

// The events of a log and what each pass made of them, in words, for `flakescope-cli explain`.

#include "formats/Grammar.h"
#include "input/TextStream.h"

namespace flakescope {

struct TracedEvent {
    LineNumber line = 0;
    std::string process; ///< its tag, if it has one
    std::string_view kind;
    std::string text;
};

struct TracedStep {
    LineNumber line = 0;
    std::string text;
};

struct TracedPass {
    std::string_view name;
    std::vector<TracedStep> steps; ///< by line
};

struct Trace {
    std::string path;
    std::vector<TracedEvent> events; ///< by line
    std::vector<TracedPass> passes;  ///< in the order in which they ran
};

/// The texts are bytes from the log, and so not always UTF-8.
Trace traceLog(TextStream& text, const Grammar& grammar);

} // namespace flakescope
