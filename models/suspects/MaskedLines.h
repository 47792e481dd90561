#pragma once

#include "input/Prefilter.h"
#include "snapshot/Collection.h"

#include <functional>
#include <stop_token>

namespace flakescope {

class TextStream;

struct MaskedLine {
    RunId run;
    LineNumber number;
    std::string_view text;
};

struct MaskingOptions {
    const Prefilter::Scanner* scanner = nullptr; ///< if set, lines in which it finds nothing may be left out
    std::stop_token stop;
};

/// Goes through what the programs themselves printed in one log: without prefixes, without the runner's lines on the
/// start and the verdict of each test, and masked. `runs` are those in the log, in order.
void forEachMaskedLine(const Collection& collection, std::span<const RunId> runs, TextStream& text,
                       const MaskingOptions& options, const std::function<void(const MaskedLine&)>& visit);

} // namespace flakescope
