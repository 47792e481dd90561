#pragma once

#include "formats/Grammar.h"
#include "formats/ParsedLog.h"
#include "formats/prefixes/LineReader.h"

namespace flakescope {

struct ParseOptions {
    bool splitSessions = false;
    bool prefilter = true; ///< this and chunkBytes change the speed, never the result
    size_t chunkBytes = ChunkReader::kDefaultBytes;
    bool hasSpareProcessor = false;
    std::stop_token stop;
    std::function<void(size_t)> onBytesRead;
};

/// Turns logs into their events, one after another, on one thread.
class EventReader {
public:
    /// `grammar` and `names` must outlive it.
    EventReader(const Grammar& grammar, NameCache& names, ParseOptions options);

    /// A log that breaks off gives what came before, and a problem.
    ParsedLog read(TextStream& text);

private:
    const Grammar& m_grammar;
    NameCache& m_names;
    ParseOptions m_options;
};

} // namespace flakescope
