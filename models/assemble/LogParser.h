#pragma once

// Text in, runs out: LineReader finds the lines that matter, the formats report what those say, the Assembler keeps
// the record, and buildRuns() draws the conclusions.

#include "formats/prefixes/LineReader.h"
#include "rules/Rules.h"

namespace flakescope {

/// The formats and the user's rules, with their triggers compiled. Immutable, and shared by all threads.
class Grammar {
public:
    explicit Grammar(Rules rules);

    const Rules& rules() const { return m_rules; }
    const Prefilter& prefilter() const { return m_prefilter; }
    Interest untriggered() const { return m_untriggered; }

private:
    std::vector<Trigger> collectTriggers();

    Rules m_rules;
    Interest m_untriggered = 0;
    Prefilter m_prefilter;
};

struct ParseOptions {
    bool splitSessions = false;
    bool prefilter = true; ///< this and chunkBytes change the speed, never the result
    size_t chunkBytes = ChunkReader::kDefaultBytes;
    bool hasSpareProcessor = false;
    std::stop_token stop;
    std::function<void(size_t)> onBytesRead;
};

struct ParsedLog {
    std::vector<Run> runs; ///< without path and source
    LineNumber lineCount = 0;
    std::vector<Landmark> landmarks;
    std::vector<std::string> problems;
};

/// Reads logs, one after another, on one thread.
class LogParser {
public:
    LogParser(const Grammar& grammar, std::shared_ptr<NamePool> names, ParseOptions options = {});

    /// A log that breaks off gives what came before, and a problem.
    ParsedLog parse(TextStream& text);
    ParsedLog parse(std::string_view bytes);

private:
    const Grammar& m_grammar;
    Prefilter::Scanner m_scanner;
    NameCache m_names;
    ParseOptions m_options;
};

} // namespace flakescope
