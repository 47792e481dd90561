#include "assemble/LogParser.h"

#include "assemble/RunBuilder.h"
#include "formats/Format.h"
#include "formats/UserFormat.h"
#include "formats/runners/JUnitXml.h"
#include "run/Limits.h"

#include <fmt/core.h>

#include <bit>

namespace flakescope {
namespace {

// Bit 0 is the user's rules, which see a line first; the formats follow in their order.
constexpr Interest kUserBit = 1;

/// Offers each line to the formats of its stream.
class Dispatcher final : public LineSink {
public:
    Dispatcher(Assembler& assembler, const Rules& rules)
        : m_assembler(assembler), m_rules(rules), m_formats(allFormats()),
          m_known(((Interest{1} << (m_formats.size() + 1)) - 1) & ~(hasLinePatterns(rules) ? 0 : kUserBit)),
          m_main{assembler.streamTagged({})} {}

    bool take(Line& line, Interest interest) override {
        m_assembler.budget().stopIfFlooded();
        Listeners& listeners = listenersOf(line.stream);

        const bool wasOpen = listeners.open != 0;
        Interest watching = 0;
        bool claimed = false;
        for (Interest left = (interest & m_known) | listeners.open; left != 0 && !claimed && !line.text.empty();
             left &= left - 1) {
            const int index = std::countr_zero(left);
            const Interest bit = Interest{1} << index;
            m_assembler.moveTo(line, *listeners.stream);
            const Claim claim = formatOf(listeners, static_cast<size_t>(index)).read(line);
            listeners.open =
                claim == Claim::Watching || claim == Claim::More ? listeners.open | bit : listeners.open & ~bit;
            watching |= claim == Claim::Watching ? bit : 0;
            claimed = claim == Claim::More || claim == Claim::Done;
        }
        for (; !claimed && watching != 0 && !line.text.empty(); watching &= watching - 1)
            listeners.formats[static_cast<size_t>(std::countr_zero(watching))]->readUnclaimed(line);
        m_openStreams += (listeners.open != 0 ? 1 : 0) - (wasOpen ? 1 : 0);
        return m_openStreams > 0;
    }

    void finish(LineNumber lastLine) {
        for (auto& [tag, listeners] : m_tagged)
            finish(listeners, lastLine);
        finish(m_main, lastLine);
    }

private:
    struct Listeners {
        Stream* stream;
        std::vector<std::unique_ptr<Format>> formats; ///< by bit; made when first needed
        Interest open = 0;
    };

    Listeners& listenersOf(std::string_view tag) {
        if (tag.empty())
            return m_main;
        if (const auto known = m_tagged.find(tag); known != m_tagged.end())
            return known->second;
        Stream* const stream = m_assembler.streamTagged(tag);
        return stream ? m_tagged.emplace(tag, Listeners{stream}).first->second : m_main;
    }

    Format& formatOf(Listeners& listeners, size_t index) {
        if (listeners.formats.empty())
            listeners.formats.resize(m_formats.size() + 1);
        std::unique_ptr<Format>& format = listeners.formats[index];
        if (!format)
            format = index == 0 ? makeUserFormat(m_assembler, m_rules) : m_formats[index - 1].make(m_assembler);
        return *format;
    }

    /// Last to first, so that a report is complete before its runner sums up.
    void finish(Listeners& listeners, LineNumber lastLine) {
        m_assembler.moveTo({.number = lastLine}, *listeners.stream);
        for (size_t i = listeners.formats.size(); i > 0; --i) {
            if (listeners.formats[i - 1])
                listeners.formats[i - 1]->finish();
        }
    }

    Assembler& m_assembler;
    const Rules& m_rules;
    const std::vector<FormatInfo>& m_formats;
    Interest m_known;
    Listeners m_main;
    std::map<std::string, Listeners, std::less<>> m_tagged;
    int m_openStreams = 0;
};

/// For a run of which a part was lost: that part may have held a crash.
void withholdPass(Run& run, LineNumber lineCount) {
    if (run.outcome == Outcome::Passed) {
        run.outcome = Outcome::Incomplete;
        run.outcomeAt.line = std::min(run.lastLine, lineCount);
    }
}

} // namespace

Grammar::Grammar(Rules rules) : m_rules(std::move(rules)), m_prefilter(collectTriggers()) {}

std::vector<Trigger> Grammar::collectTriggers() {
    std::vector<Trigger> triggers;
    Interest bit = kUserBit;
    for (const FormatInfo& format : allFormats()) {
        bit <<= 1;
        for (const std::string_view literal : format.triggers)
            triggers.push_back({std::string(literal), bit});
    }
    for (const Pattern& pattern : linePatterns(m_rules)) {
        const std::vector<std::string> literals = pattern.literals();
        for (const std::string& literal : literals)
            triggers.push_back({literal, kUserBit, true});
        m_untriggered |= literals.empty() ? kUserBit : 0;
    }
    return triggers;
}

LogParser::LogParser(const Grammar& grammar, std::shared_ptr<NamePool> names, ParseOptions options)
    : m_grammar(grammar), m_scanner(grammar.prefilter(), options.hasSpareProcessor), m_names(std::move(names)),
      m_options(std::move(options)) {}

ParsedLog LogParser::parse(TextStream& text) {
    const bool filters = m_options.prefilter && m_grammar.prefilter().works();
    const ReadOptions options{m_grammar.rules().prefixes,
                              filters ? &m_scanner : nullptr,
                              m_grammar.untriggered(),
                              m_options.chunkBytes,
                              m_options.stop,
                              m_options.onBytesRead};
    LineReader reader(text, options);
    Assembler assembler(m_names, [&reader](LineNumber after) { return reader.linesBefore(after); });
    Dispatcher dispatcher(assembler, m_grammar.rules());
    Record& record = assembler.record();
    ParsedLog log;
    try {
        if (isJUnitXml(text.head()))
            readJUnitXml(text, assembler);
        else
            reader.read(dispatcher);
    } catch (const InputError& error) {
        log.problems.emplace_back(error.what());
    }
    log.lineCount = record.lineCount = std::max(record.lineCount, reader.lineCount());
    log.landmarks = reader.takeLandmarks();
    dispatcher.finish(log.lineCount);
    if (!record.started)
        record.started = reader.firstTime();
    log.runs = buildRuns(record, m_names, assembler.budget(), m_options.splitSessions);
    if (!log.problems.empty())
        withholdPass(log.runs.back(), log.lineCount);
    if (assembler.budget().mayHaveLostTrouble()) {
        for (Run& run : log.runs)
            withholdPass(run, log.lineCount);
    }
    std::ranges::move(assembler.budget().complaints(), std::back_inserter(log.problems));
    if (reader.cutALine())
        log.problems.push_back(fmt::format(
            "has a line longer than {} MiB, of which only the start and the end were read", limits::kLineBytes >> 20));
    return log;
}

ParsedLog LogParser::parse(std::string_view bytes) {
    MemoryStream stream(bytes);
    PeekStream peek(stream);
    TextStream text(peek);
    return parse(text);
}

} // namespace flakescope
