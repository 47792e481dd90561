#include "formats/stacks/ExceptionText.h"

#include "formats/stacks/FrameFormats.h"
#include "run/Limits.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

constexpr std::string_view kTraceback = "Traceback (most recent call last)";

// Exception in thread "main" java.lang.IllegalStateException: import failed
const Pattern kJvmHeadline(
    R"(^(?:Exception in thread "[^"]*" |: )?((?:[a-z][\w$]*\.)+[\w$]*(?:Exception|Error|Throwable|Failure)[\w$]*(?::.*)?)$)");
const Pattern kOmitted(R"(^\.\.\. \d+ (?:more|trimmed|common frames omitted))");
const Pattern kType(R"(^([A-Za-z_][\w.$]*)(?::|$))");

} // namespace

std::string_view exceptionType(std::string_view headline) {
    return kType.match(headline)[1];
}

bool ExceptionText::isJvmHeadline(std::string_view text) {
    return kJvmHeadline.matches(trimLeft(text));
}

bool ExceptionText::isAnotherException(std::string_view text) const {
    if (m_links.empty())
        return false;
    if (trimLeft(text).starts_with(kTraceback))
        return !m_nextWraps && !m_links[m_current].stack.frames.empty();
    return m_lastJvm == m_current && !m_links[m_current].stack.frames.empty() && isJvmHeadline(text);
}

void ExceptionText::addLink(size_t position, Relation relation, bool isPython) {
    if (m_links.size() >= limits::kStacksPerIncident) {
        m_links.erase(m_links.end() - 1);
        m_lastJvm = SIZE_MAX;
    }
    m_current = std::min(position, m_links.size());
    m_links.insert(m_links.begin() + static_cast<ptrdiff_t>(m_current), {.relation = relation, .isPython = isPython});
    if (!isPython)
        m_lastJvm = m_current;
    else if (m_lastJvm != SIZE_MAX && m_lastJvm >= m_current)
        ++m_lastJvm;
}

void ExceptionText::setHeadline(std::string_view text) {
    m_links[m_current].headline = shortened(text, 1000);
    m_text.addToMessage(text);
}

bool ExceptionText::read(const Line& line) {
    if (m_text.line == 0)
        m_text.line = line.number;
    std::string_view text = line.text;
    m_inGroup = m_inGroup || contains(text, "Exception Group Traceback");
    if (std::string_view boxed = trimLeft(text); m_inGroup) {
        if (boxed.starts_with("+-") || boxed == "|")
            return true;
        if (skipPrefix(boxed, "| ") || skipPrefix(boxed, "+ "))
            text = boxed;
    }
    return readJvm(text, line) || readPython(text, line);
}

bool ExceptionText::readJvm(std::string_view text, const Line& line) {
    std::string_view bare = trimLeft(text);
    if (std::optional<Frame> frame = parseJvmFrame({text, line.number})) {
        if (m_lastJvm == SIZE_MAX)
            addLink(m_links.size(), Relation::Cause, false);
        m_current = m_lastJvm;
        m_budget.addFrame(m_links[m_current].stack, std::move(*frame));
        return true;
    }
    if (m_lastJvm != SIZE_MAX && kOmitted.matches(bare))
        return true;
    const bool isCause = skipPrefix(bare, "Caused by: ");
    const bool isSuppressed = !isCause && m_lastJvm != SIZE_MAX && skipPrefix(bare, "Suppressed: ");
    const bool awaitsHeadline = !m_links.empty() && m_links[m_current].isPython && m_links[m_current].headline.empty();
    const Match headline = kJvmHeadline.match(bare);
    // py4j prints the JVM's exception, after ": ", in the message of a Python one.
    if (!isCause && !isSuppressed && (!headline || awaitsHeadline || (!m_links.empty() && !bare.starts_with(": "))))
        return false;
    addLink(m_links.size(), isSuppressed ? Relation::Context : Relation::Cause, false);
    m_links[m_current].headline = shortened(headline ? headline[1] : bare, 1000);
    m_text.addToMessage(trimLeft(text));
    if (contains(bare, kTraceback))
        addLink(m_links.size(), Relation::Embedded, true);
    return true;
}

bool ExceptionText::readPython(std::string_view text, const Line& line) {
    if (contains(text, kTraceback)) {
        if (m_nextWraps && !m_links.empty()) { // Python prints the cause first
            const Relation outer = std::exchange(m_links[m_current].relation, *m_nextWraps);
            addLink(m_current, outer, true);
        } else {
            const bool isEmbedded = m_lastJvm != SIZE_MAX && m_links[m_lastJvm].stack.frames.empty();
            addLink(m_links.size(), isEmbedded ? Relation::Embedded : Relation::Context, true);
        }
        m_nextWraps.reset();
        return true;
    }
    if (std::optional<Frame> frame = parsePythonFrame({text, line.number})) {
        if (m_links.empty() || !m_links[m_current].isPython)
            addLink(m_links.size(), m_links.empty() ? Relation::Cause : Relation::Embedded, true);
        m_budget.addInnerFrame(m_links[m_current].stack, std::move(*frame));
        return true;
    }
    if (m_links.empty() || !m_links[m_current].isPython)
        return false;
    if (contains(text, "was the direct cause of the following exception") ||
        contains(text, "During handling of the above exception")) {
        m_nextWraps = contains(text, "direct cause") ? Relation::Cause : Relation::Context;
        return true;
    }
    if (!m_links[m_current].headline.empty())
        return false;
    if (indentOf(text) > 0 && !kType.matches(trimLeft(text)))
        return true; // source
    if (indentOf(text) > 0 && !contains(exceptionType(trimLeft(text)), "Error") &&
        !contains(exceptionType(trimLeft(text)), "Exception"))
        return true;
    if (exceptionType(trimLeft(text)).empty())
        return false;
    setHeadline(trimLeft(text));
    return true;
}

void ExceptionText::readAll(const Line& line) {
    if (!read(line))
        addMessage(line.text);
}

void ExceptionText::addMessage(std::string_view text) {
    if (m_links.empty()) {
        addLink(0, Relation::Cause, false);
        setHeadline(trimLeft(text));
    } else {
        m_text.addToMessage(text);
    }
}

Incident ExceptionText::take() {
    Incident incident = std::exchange(m_text, {});
    // Text that came before a traceback is no exception of its own.
    if (m_links.size() > 1 && m_links[0].stack.frames.empty() && !isJvmHeadline(m_links[0].headline))
        m_links.erase(m_links.begin());
    bool isInChain = true;
    for (size_t i = 0; i < m_links.size(); ++i) {
        Link& link = m_links[i];
        isInChain = isInChain && (i == 0 || link.relation != Relation::Context);
        const bool isOutermost = i == 0 || (i == 1 && link.relation == Relation::Embedded);
        if (isInChain && !link.headline.empty())
            incident.cause = link.headline;
        if (link.isPython)
            std::ranges::reverse(link.stack.frames);
        link.stack.role = isOutermost ? StackRole::Faulting : isInChain ? StackRole::Cause : StackRole::Other;
        link.stack.label = toUtf8(shortened(link.headline, 200));
        incident.stacks.insert(isOutermost ? incident.stacks.begin() : incident.stacks.end(), std::move(link.stack));
    }
    m_links.clear();
    m_current = 0;
    m_lastJvm = SIZE_MAX;
    m_nextWraps.reset();
    m_inGroup = false;
    return incident;
}

} // namespace flakescope
