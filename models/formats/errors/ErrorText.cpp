#include "formats/errors/ErrorText.h"

#include <algorithm>
#include <utility>

namespace flakescope {
namespace {

constexpr size_t kCauseBytes = 500;

// https://mirror.example.org:8443/pool/main
const Pattern kHostOfUrl(R"(\b(?:https?|ftp|git|ssh)://(?:[^/@\s]*@)?([A-Za-z0-9][\w.-]*\w))");

bool isOfTheMachine(const LineRule& rule) {
    return rule.errorKind == ErrorKind::Network || rule.errorKind == ErrorKind::Disk ||
           rule.errorKind == ErrorKind::Memory;
}

/// What sets one trouble of the machine apart from another is not the file that it struck.
std::string conditionOf(const LineRule& rule, const Match& match, std::string_view text) {
    if (rule.errorKind == ErrorKind::Disk)
        return "No space left";
    if (rule.errorKind == ErrorKind::Network) {
        const std::string_view host = match.named("host").empty() ? kHostOfUrl.match(text)[1] : match.named("host");
        if (!host.empty())
            return "Cannot reach " + shortened(host, kCauseBytes);
    }
    return shortened(isOfTheMachine(rule) ? match[0] : trim(match.named("condition")), kCauseBytes);
}

} // namespace

const LineRule* errorRuleFor(const RuleList& rules, std::string_view line, Reach reach) {
    for (const LineRule& rule : rules.triggeredBy(line)) {
        if (rule.isNearEnd && reach == Reach::Scan)
            continue;
        if (rule.pattern.matches(trimLeft(withoutLevelTags(line))))
            return &rule;
    }
    return nullptr;
}

LoggedError errorOf(const LineRule& rule, std::string_view line, LineNumber number) {
    const std::string_view text = trimLeft(withoutLevelTags(line));
    const Match match = rule.pattern.match(text);
    const std::string_view cause = trim(match.named("cause"));
    LoggedError error{{.kind = IncidentKind::Error,
                       .line = number,
                       .firstLine = number,
                       .errorKind = rule.errorKind,
                       .cause = shortened(cause.empty() ? text : cause, kCauseBytes),
                       .condition = conditionOf(rule, match, text)},
                      rule.reporter,
                      rule.weight};
    error.incident.addToMessage(text);
    if (const std::string_view file = match.named("file"); !file.empty())
        error.incident.place = {toUtf8(shortened(file, kCauseBytes)), toCount(match.named("line"))};
    return error;
}

std::vector<LoggedError> errorsIn(const RuleList& rules, std::span<const QuotedLine> lines) {
    std::vector<LoggedError> errors;
    for (size_t i = 0; i < lines.size(); ++i) {
        const LineRule* const rule = errorRuleFor(rules, lines[i].text);
        if (!rule)
            continue;
        Incident& error = errors.emplace_back(errorOf(*rule, lines[i].text, lines[i].line)).incident;
        std::optional<ErrorBody> body = ErrorBody::after(*rule, lines[i].text, lines[i].line);
        for (size_t next = i + 1;
             body && next < lines.size() && body->extend(error, lines[next].text, lines[next].line);)
            ++next;
    }
    return errors;
}

void findDeeperKind(const RuleList& rules, Incident& error) {
    if (error.errorKind == ErrorKind::Compile || error.errorKind == ErrorKind::Lint) // their text quotes source
        return;
    const bool isVague = error.errorKind == ErrorKind::Script;
    for (const bool wantsMachine : {true, false}) {
        for (const std::string_view line : split(error.message, '\n')) {
            for (const LineRule& rule : rules.triggeredBy(line)) {
                const bool isDeeper =
                    wantsMachine ? isOfTheMachine(rule) : isVague && rule.errorKind != ErrorKind::Script;
                if (const Match match = isDeeper ? rule.match(trimLeft(line)) : Match()) {
                    error.errorKind = rule.errorKind;
                    if (wantsMachine && !error.hasFrames())
                        error.condition = conditionOf(rule, match, error.message);
                    return;
                }
            }
        }
    }
}

std::optional<ErrorBody> ErrorBody::after(const LineRule& rule, std::string_view line, LineNumber number) {
    if (rule.body == Body::Nothing)
        return std::nullopt;
    ErrorBody body;
    body.m_body = rule.body;
    body.m_indent = indentOf(withoutLevelTags(line));
    body.m_lastLine = number;
    body.m_wantsCause = rule.isHeading;
    return body;
}

bool ErrorBody::extend(Incident& error, std::string_view line, LineNumber number) {
    constexpr int kMostLines = 20;
    constexpr LineNumber kBlankLines = 3; // one, in a log with double spacing
    const std::string_view text = withoutLevelTags(line);
    const std::string_view words = trimLeft(text);
    // A compiler's quotation of source has its line numbers in the margin: 70 | let x
    const bool isIndented = indentOf(text) > m_indent || words.starts_with("Caused by") ||
                            (m_lines > 0 && !words.empty() && isDigit(words[0]) && contains(words, " |"));
    const bool belongs = m_body == Body::Indented ? isIndented && number <= m_lastLine + 1 + kBlankLines
                                                  : !words.empty() && (number == m_lastLine + 1 || m_wantsCause);
    if (!belongs || ++m_lines > kMostLines)
        return false;
    m_lastLine = number;
    error.addToMessage(text);
    // Each "> " of a chain gives the cause of the line before.
    if (std::string_view cause = words;
        std::exchange(m_wantsCause, false) || (m_body == Body::Paragraph && skipPrefix(cause, "> ")))
        error.cause = shortened(cause, kCauseBytes);
    return true;
}

} // namespace flakescope
