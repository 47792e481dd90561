#include "formats/Dispatcher.h"

#include <bit>
#include <ranges>

namespace flakescope {

Dispatcher::Dispatcher(const Grammar& grammar, EventWriter& events)
    : m_grammar(grammar), m_events(events), m_formatsPerBit(grammar.formatsPerBit()),
      m_untagged{events.processTagged({})} {}

Dispatcher::Listeners& Dispatcher::listenersOf(std::string_view tag) {
    if (tag.empty())
        return m_untagged;
    if (const auto known = m_tagged.find(tag); known != m_tagged.end())
        return known->second;
    EventWriter::Process* const process = m_events.processTagged(tag);
    return process ? m_tagged.emplace(tag, Listeners{process}).first->second : m_untagged;
}

[[gnu::always_inline]] inline bool Dispatcher::offer(Line& line, Listeners& listeners, size_t bit) {
    const size_t first = bit * m_formatsPerBit;
    const size_t end = std::min(first + m_formatsPerBit, listeners.formats.size());
    const Interest mask = Interest{1} << bit;
    const Interest wasOpen = listeners.open & mask;
    listeners.open &= ~mask;
    for (size_t i = first; i < end; ++i) {
        std::unique_ptr<Format>& format = listeners.formats[i];
        if (!format)
            format = m_grammar.makeFormat(i, m_events);
        m_events.moveTo(line, *listeners.process);
        const Claim claim = format->read(line);
        listeners.open |= claim == Claim::Watching || claim == Claim::More ? mask : 0;
        if (claim == Claim::Watching)
            m_watching.push_back(format.get());
        if (claim == Claim::More || claim == Claim::Done || line.text.empty()) {
            listeners.open |= i + 1 < end ? wasOpen : 0; // one that was not asked may still be waiting
            return true;
        }
    }
    return false;
}

bool Dispatcher::take(Line& line, Interest interest) {
    m_events.budget().stopIfFlooded();
    Listeners& listeners = listenersOf(line.stream);
    if (listeners.formats.empty())
        listeners.formats.resize(m_grammar.formatCount());
    const bool wasOpen = listeners.open != 0;
    bool isClaimed = line.text.empty();
    m_watching.clear();
    for (Interest left = interest | listeners.open; left != 0 && !isClaimed; left &= left - 1)
        isClaimed = offer(line, listeners, static_cast<size_t>(std::countr_zero(left)));
    for (size_t i = 0; !isClaimed && i < m_watching.size(); ++i)
        m_watching[i]->readUnclaimed(line);
    m_openProcesses += (listeners.open != 0 ? 1 : 0) - (wasOpen ? 1 : 0);
    return m_openProcesses > 0;
}

void Dispatcher::finish(LineNumber lastLine) {
    for (auto& [tag, listeners] : m_tagged)
        finish(listeners, lastLine);
    finish(m_untagged, lastLine);
}

/// Last to first, so that a report is complete before its runner sums up.
void Dispatcher::finish(Listeners& listeners, LineNumber lastLine) {
    m_events.moveTo({.number = lastLine}, *listeners.process);
    for (const std::unique_ptr<Format>& format : std::views::reverse(listeners.formats)) {
        if (format)
            format->finish();
    }
}

} // namespace flakescope
