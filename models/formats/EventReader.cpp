#include "formats/EventReader.h"

#include "formats/Dispatcher.h"
#include "run/Limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

namespace flakescope {
namespace {

/// Null for a log, which is read by lines.
const Profile* profileOfReport(std::string_view head) {
    std::string cleaned;
    if (head.find('\0') != std::string_view::npos) { // the readers drop them too
        std::erase(cleaned = head, '\0');
        head = cleaned;
    }
    const auto found = std::ranges::find_if(
        allProfiles(), [&](const Profile& profile) { return profile.isOwnFile && profile.isOwnFile(head); });
    return found == allProfiles().end() ? nullptr : &*found;
}

} // namespace

EventReader::EventReader(const Grammar& grammar, NameCache& names, ParseOptions options)
    : m_grammar(grammar), m_names(names), m_options(std::move(options)) {}

ParsedLog EventReader::read(TextStream& text) {
    const ReadOptions options{m_grammar.rules().prefixes,
                              m_options.prefilter ? &m_grammar.prefilter() : nullptr,
                              m_grammar.untriggered(),
                              m_options.chunkBytes,
                              m_options.stop,
                              m_options.onBytesRead,
                              m_options.hasSpareProcessor};
    LineReader reader(text, options);
    EventWriter events(
        m_names, [&reader](LineNumber after) { return reader.linesBefore(after); }, m_grammar.usersFrames());
    Dispatcher dispatcher(m_grammar, events);
    std::optional<std::string> failure;
    try {
        if (const Profile* const whole = profileOfReport(text.head()))
            whole->readFile(text, events);
        else
            reader.read(dispatcher);
    } catch (const InputError& error) {
        failure = error.what();
    }
    events.moveToLine(reader.lineCount());
    dispatcher.finish(events.m_log.lineCount);
    events.reportStart(reader.firstTime());

    ParsedLog log = events.takeLog();
    log.landmarks = reader.takeLandmarks();
    log.breaksOff = failure.has_value();
    log.mayLackTrouble = events.budget().mayHaveLostTrouble();
    log.problems = events.budget().complaints();
    if (failure)
        log.problems.insert(log.problems.begin(), *failure);
    if (reader.cutALine())
        log.problems.push_back(fmt::format(
            "has a line longer than {} MiB, of which only the start and the end were read", limits::kLineBytes >> 20));
    return log;
}

} // namespace flakescope
