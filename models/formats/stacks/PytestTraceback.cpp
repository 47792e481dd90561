#include "formats/stacks/PytestTraceback.h"

#include "run/Limits.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <algorithm>
#include <ranges>

namespace flakescope {
namespace {

// tests/test_a.py:18: in test_b        tests/test_a.py:18: AssertionError        tests/test_a.py:18:
const Pattern kPlace(R"(^(\S.*?\.\w+|<[^>]+>):(\d+):(?: in (.+)| [\w.]+)?$)");
const Pattern kDefinition(R"(^>? *(?:async )?def (\w+))");
// In JUnit XML, the first line of source has lost its indentation.
const Pattern kBareSource(R"(^(?:(?:async )?def \w+[(\[]|@[\w.]+(?:\(|$)))");
const Pattern kValue(R"(^[\w@.]+ += )");

} // namespace

bool PytestTraceback::read(const Line& line) {
    const std::string_view text = line.text;
    if (!m_native.isEmpty() || (trimLeft(text).find("Traceback (most recent call last)") < 20 &&
                                !text.starts_with("E ") && m_links[0].stack.frames.empty() && m_function.empty())) {
        m_native.readAll(line);
        return true;
    }
    if (text.starts_with("E ") || text == "E") {
        readErrorLine(line);
        return true;
    }
    if (isSpace(text[0]) || text[0] == '>' || kBareSource.matches(text)) {
        if (m_function.empty() && contains(text, "def "))
            m_function = kDefinition.match(text)[1];
        return true;
    }
    const bool isCause = text.starts_with("The above exception was the direct cause");
    if ((isCause || text.starts_with("During handling of the above exception")) &&
        m_links.size() < limits::kStacksPerIncident) {
        m_links.back().stack.role = isCause ? StackRole::Cause : StackRole::Other;
        m_links.emplace_back();
        return true;
    }
    if (text.starts_with("_ _ _") || readPlace(line) || kValue.matches(text))
        return true;
    if (m_otherText.empty() && !text.starts_with("[gw"))
        m_otherText = shortened(text, 1000);
    return false;
}

void PytestTraceback::readErrorLine(const Line& line) {
    const std::string_view text = trimLeft(line.text.substr(1));
    if (text.empty())
        return;
    const bool isFrame =
        (text.starts_with("at ") || text.starts_with("File \"") || !m_quoted.isEmpty() ||
         contains(text, "Traceback (most") || text.starts_with(": ") || text.starts_with("Caused by: ")) &&
        m_quoted.read(
            {text.starts_with("File \"") || exceptionType(text).size() > 4 ? text : line.text.substr(1), line.number});
    if (!isFrame || !exceptionType(text).empty() || contains(text, "Exception"))
        m_text.addToMessage(text);
    if (m_links.back().headline.empty())
        m_links.back().headline = shortened(text, 1000);
}

bool PytestTraceback::readPlace(const Line& line) {
    const Match match = kPlace.match(line.text);
    if (!match)
        return false;
    const std::string function = !match[3].empty()    ? std::string(match[3])
                                 : m_function.empty() ? "<module>"
                                                      : m_function;
    m_budget.addInnerFrame(m_links.back().stack, {.function = function,
                                                  .file = std::string(match[1]),
                                                  .line = toCount(match[2]),
                                                  .logLine = line.number,
                                                  .language = Language::Python});
    m_function.clear();
    return true;
}

Incident PytestTraceback::take() {
    Incident incident = std::exchange(m_text, {});
    std::vector<Link> links = std::exchange(m_links, std::vector<Link>(1));
    const std::string otherText = std::exchange(m_otherText, {});
    Incident quoted = m_quoted.take();
    m_function.clear();
    if (!m_native.isEmpty())
        return m_native.take();

    bool isInChain = true;
    for (auto& link : std::views::reverse(links)) {
        isInChain = isInChain && link.stack.role != StackRole::Other;
        if (!isInChain)
            link.stack.role = StackRole::Other;
        else if (!link.headline.empty())
            incident.cause = link.headline;
        std::ranges::reverse(link.stack.frames);
        link.stack.label = toUtf8(shortened(link.headline, 200));
        incident.stacks.push_back(std::move(link.stack));
    }
    if (quoted.hasFrames() && !quoted.cause.empty()) {
        incident.cause = quoted.cause;
        std::ranges::stable_partition(quoted.stacks, [](const Stack& stack) {
            return stack.role == StackRole::Faulting && !stack.frames.empty() &&
                   stack.frames[0].language == Language::Jvm;
        });
        for (Stack& stack : quoted.stacks) {
            stack.role = stack.role == StackRole::Other ? StackRole::Other : StackRole::Cause;
            incident.stacks.push_back(std::move(stack));
        }
    }
    if (incident.message.empty())
        incident.addToMessage(otherText);
    return incident;
}

} // namespace flakescope
