#include "formats/runners/Runner.h"

#include <algorithm>

namespace flakescope {

Claim Runner::read(Line& line) {
    if (!m_wantsNext &&
        std::ranges::none_of(m_triggers, [&](std::string_view trigger) { return contains(line.text, trigger); }))
        return Claim::NotMine;
    const Claim claim = readLine(line);
    m_wantsNext = claim == Claim::Watching || claim == Claim::More;
    return claim;
}

Session& Runner::begin() {
    m_session = &events().beginSession(m_name);
    prepare(*m_session);
    return *m_session;
}

Session& Runner::session() {
    if (!isOpen()) {
        m_session = &events().beginLateSession(m_name);
        m_session->isExcerpt = true;
        prepare(*m_session);
    }
    return *m_session;
}

void OuterRunner::defer(OuterTest test) {
    constexpr int kMostOutputLines = 40;
    m_outputLeft = test.firstLine == 0 && test.status == Status::Failed ? kMostOutputLines : 0;
    if (test.firstLine == 0)
        test.firstLine = test.line;
    m_heldName = test.name;
    m_heldSession = latest();
    m_held = std::move(test);
}

void OuterRunner::readUnclaimed(const Line& line) {
    if (m_held && m_outputLeft > 0) {
        --m_outputLeft;
        m_held->details.addToMessage(line.text);
    }
}

void OuterRunner::settle(LineNumber lastLine) {
    m_outputLeft = 0;
    if (!m_held)
        return;
    m_held->name = m_heldName;
    if (m_held->lastLine == 0)
        m_held->lastLine = lastLine;
    events().endOuterTest(*m_heldSession, std::move(*m_held));
    events().setCaptured(false);
    m_held.reset();
}

uint32_t countBefore(std::string_view text, std::string_view label) {
    for (size_t at = text.find(label); at != std::string_view::npos; at = text.find(label, at + 1)) {
        size_t first = at;
        while (first > 0 && isDigit(text[first - 1]))
            --first;
        if (first < at)
            return toCount(text.substr(first, at - first));
    }
    return 0;
}

uint32_t countAfter(std::string_view text, std::string_view label) {
    std::string_view rest = after(text, label);
    return toCount(takeDigits(rest));
}

} // namespace flakescope
