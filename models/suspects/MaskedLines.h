#pragma once

#include "input/Prefilter.h"
#include "snapshot/Collection.h"

#include <functional>
#include <stop_token>

namespace flakescope {

class TextStream;

/// Ends the text of a line of which only the start is compared.
constexpr std::string_view kCutMark = "…";

struct MaskedLine {
    RunId run;
    LineNumber number;
    std::string_view text;
    std::string_view printed; ///< the same before masking
};

/// Which of the lines on the start and the end of a test are gone through.
enum class ResultLines : uint8_t { None, Deaths, All };

struct MaskingOptions {
    const Prefilter* prefilter = nullptr; ///< if set, lines in which it finds nothing may be left out
    std::stop_token stop;
    ResultLines results = ResultLines::None;
};

/// Goes through what the programs themselves printed in one log: without prefixes, without the runner's lines on the
/// start and the end of each test, and masked. `runs` are those in the log, in order. A damaged log is gone through as
/// far as it was when it was loaded.
void forEachMaskedLine(const Collection& collection, std::span<const RunId> runs, TextStream& text,
                       const MaskingOptions& options, const std::function<void(const MaskedLine&)>& visit);

} // namespace flakescope
