#include "formats/prefixes/Prefixes.h"

#include "formats/prefixes/Loggers.h"
#include "formats/prefixes/TaskTags.h"
#include "formats/prefixes/TimeShapes.h"
#include "input/ColourCodes.h"
#include "input/Escapes.h"
#include "text/ByteBlock.h"
#include "text/Strings.h"

#include <algorithm>
#include <cstring>

// These run on every result line, so they are written by hand. Each removes its prefix, or leaves the text alone.

namespace flakescope {
namespace {

bool mayHaveClock(std::string_view text) {
    for (size_t colon = findAny<':'>(text); colon + 1 < text.size(); colon = findAny<':'>(text, colon + 1)) {
        if (isDigit(text[colon + 1]))
            return true;
    }
    return false;
}

void skipSpaces(std::string_view& text, size_t most) {
    for (; most > 0 && !text.empty() && isSpace(text[0]); --most)
        text.remove_prefix(1);
}

/// GitLab's "01O ", after the time.
bool isGitLabStream(std::string_view text) {
    return text.size() >= 3 && isHexDigit(text[0]) && isHexDigit(text[1]) && (text[2] == 'O' || text[2] == 'E') &&
           (text.size() == 3 || text[3] == ' ' || text[3] == '+');
}

/// A line of GitLab's from its "01O " on; empty for any other line.
std::string_view fromGitLabStream(std::string_view line) {
    line = trimLeft(line);
    return !takeIsoTime(line).empty() && skipPrefix(line, " ") && isGitLabStream(line) ? line : std::string_view();
}

/// TeamCity, after the clock: "[Step 2/3] " or "W:\t [Step 2/3] ".
bool skipTeamCityStep(std::string_view& text) {
    std::string_view rest = text;
    const bool isDownload = rest.size() >= 2 && rest[1] == ':' && contains("WEiF ", rest.substr(0, 1));
    if (isDownload)
        rest = trimLeft(rest.substr(2));
    const size_t end =
        rest.starts_with('[') && (!isDownload || contains(text.substr(0, text.size() - rest.size()), "\t"))
            ? rest.find(']')
            : std::string_view::npos;
    if (end == std::string_view::npos && !isDownload)
        return false;
    text = end == std::string_view::npos ? text.substr(2) : rest.substr(end + 1);
    skipGap(text);
    return true;
}

/// "[2031-05-06T07:08:09.123Z] ", "[07:08:09][Step 2/3] ", "[rank3]:", "[1,3]<stderr>:".
bool peelBracket(Line& line, bool rankHasGap) {
    std::string_view rest = line.text.substr(1);
    std::string_view stamp = takeIsoTime(rest);
    if (stamp.empty())
        stamp = takeClock(rest);
    if (!stamp.empty()) {
        if (!skipPrefix(rest, "]") || !(skipTeamCityStep(rest) || skipGap(rest) || skipPrefix(rest, "\t")))
            return false;
        if (line.stamp.empty())
            line.stamp = stamp;
    } else if (skipPrefix(rest, "rank") || skipPrefix(rest, "default")) {
        const std::string_view rank = takeDigits(rest);
        if (rank.empty() || !skipPrefix(rest, "]:"))
            return false;
        line.stream = rank;
        if (rankHasGap && line.text.starts_with("[rank"))
            skipGap(rest);
    } else {
        if (takeDigits(rest).empty() || !skipPrefix(rest, ","))
            return false;
        const std::string_view rank = takeDigits(rest);
        if (!skipPrefix(rest, "]<stdout>:") && !skipPrefix(rest, "]<stderr>:"))
            return false;
        line.stream = rank;
    }
    line.text = rest;
    return true;
}

/// bazel's "(07:08:09) " and Ray's "(Worker pid=77) ".
bool peelParenthesis(Line& line) {
    const size_t end = line.text.substr(0, 120).find(')');
    if (end == std::string_view::npos)
        return false;
    const std::string_view inside = line.text.substr(1, end - 1);
    if (inside.size() == 8 && startsLike(inside, "00:00:00"))
        line.stamp = line.stamp.empty() ? inside : line.stamp;
    else if (contains(inside, "pid="))
        line.stream = inside;
    else
        return false;
    line.text.remove_prefix(end + 1);
    skipGap(line.text);
    return true;
}

/// BuildKit's "#12 34.56 ".
bool peelBuildStep(Line& line) {
    std::string_view rest = line.text.substr(1);
    if (takeDigits(rest).empty() || !skipPrefix(rest, " ") || takeDigits(rest).empty() || !skipPrefix(rest, ".") ||
        takeDigits(rest).empty() || !skipGap(rest))
        return false;
    line.stream = before(line.text, " ");
    line.text = rest;
    return true;
}

// 0xee8300 v8::Utils::ReportOOMFailure() [node]        00007FF6A1B2C3D4 node_api_throw+12        drop (/src/a.js:1:31)
const Pattern kNodeFrame(
    R"(^(?:0x[0-9a-f]+(?: .*\])?|[0-9A-F]{16}(?: .*\+\d+)?|(?:(?:new )?[^\s\d]\S* \()?(?:\S+\.[cm]?[jt]s|node:\S+):\d+:\d+\)?)$)");

/// Node numbers its frames just as CTest tags its lines. `text` follows the number.
bool isNodeFrame(std::string_view text) {
    std::string_view place = text;
    skipSuffix(place, ")");
    const bool mayBe = text.starts_with('0') || (!place.empty() && isDigit(place.back()) && contains(place, ":"));
    return mayBe && kNodeFrame.matches(text);
}

/// CTest's and srun's "7: ". srun pads to the widest rank; Rust's and TVM's frame numbers are padded further.
bool peelRank(Line& line) {
    std::string_view rest = line.text;
    skipPrefix(rest, " ");
    const std::string_view rank = takeDigits(rest);
    if (rank.empty() || rank.size() > 6 || (line.text[0] == ' ' && rank.size() > 2) || !skipPrefix(rest, ":") ||
        !skipGap(rest) || isNodeFrame(rest))
        return false;
    line.stream = rank;
    line.text = rest;
    return true;
}

/// docker compose's "tests-1  | ", and syslog's "May 06 07:08:09 ".
bool peelWord(Line& line) {
    const size_t end = findAny<' ', '/'>(line.text);
    if (end == line.text.size() || line.text[end] != ' ')
        return end == 1 ? peelLogcat(line) : peelPackageTag(line, end);
    const std::string_view word = line.text.substr(0, end);
    if (word.ends_with(':'))
        return peelPackageTag(line, end);
    if (peelBuilderWord(line, word))
        return true;
    std::string_view rest = trimLeft(line.text.substr(end));
    if (rest.starts_with('|') && word != "E") {
        rest.remove_prefix(1);
        const auto isInName = [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_' || c == '.'; };
        if (!skipGap(rest) || !std::ranges::all_of(word, isInName))
            return false;
        line.stream = word;
    } else {
        if (word.size() != 3 || takeDigits(rest).empty() || !skipPrefix(rest, " "))
            return false;
        const std::string_view clock = takeClock(rest);
        if (clock.empty() || !skipGap(rest) || !contains("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", word))
            return false;
        if (line.stamp.empty())
            line.stamp = clock;
        skipJournalUnit(rest);
    }
    line.text = rest;
    return true;
}

/// `gh run view --log` writes "job TAB step TAB" before GitHub's time.
bool skipJobAndStep(std::string_view& text) {
    std::string_view rest = after(after(text, "\t"), "\t");
    skipPrefix(rest, "\xef\xbb\xbf");
    if (!startsLike(rest, "0000-00-00T00:"))
        return false;
    text = rest;
    return true;
}

/// torchrun puts no space behind its tag. PyTorch's tracebacks do, and its "[rank3]:[E506 " says nothing of them.
bool hasTightRank(std::string_view line) {
    std::string_view rest = after(line, "[rank");
    if (takeDigits(rest).empty() || !skipPrefix(rest, "]:") || rest.empty() || rest[0] == ' ')
        return false;
    return !(rest.size() > 2 && rest[0] == '[' && contains("IWEF", rest.substr(1, 1)) &&
             (isDigit(rest[2]) || rest[2] == ' '));
}

/// A pasted line number, as from `cat -n`, `grep -n` or a web page.
std::optional<int64_t> takeLineNumber(std::string_view& text) {
    std::string_view rest = trimLeft(text);
    const std::string_view digits = takeDigits(rest);
    if (digits.empty() || digits.size() > 9 || !(rest.empty() || contains(" \t:-", rest.substr(0, 1))))
        return std::nullopt;
    text = rest.substr(rest.empty() ? 0 : 1);
    return toNumber(digits);
}

} // namespace

Prefixes::Prefixes(std::string_view head, const std::vector<Pattern>& custom) : m_custom(custom) {
    std::string stripped;
    if (mayHaveCodes(head) && hasEscapes(head)) {
        // Buildkite: ESC _bk;t=1900000000000 BEL
        std::string_view millis = after(head, "\x1b_bk;t=");
        if (const auto value = toNumber(takeDigits(millis)); value && *value < int64_t{1} << 42)
            m_firstTime = Timestamp{Time(Duration(*value)), std::chrono::minutes()};
        head = stripEscapes(head, stripped);
    }
    constexpr size_t kLinesToJudge = 40;
    std::vector<std::string_view> lines;
    lines.reserve(kLinesToJudge);
    while (!head.empty() && lines.size() < kLinesToJudge) {
        const size_t end = findAny<'\n'>(head);
        if (const std::string_view line = trimRight(head.substr(0, end)); !line.empty())
            lines.push_back(line);
        head.remove_prefix(std::min(end + 1, head.size()));
    }
    if (!lines.empty())
        judgePasting(lines);
}

void Prefixes::judgePasting(const std::vector<std::string_view>& lines) {
    m_outerIndent = indentOf(*std::ranges::min_element(lines, {}, indentOf));
    m_quoted =
        lines.size() > 1 && std::ranges::all_of(lines, [](std::string_view line) { return line.starts_with('>'); });
    const std::string_view whole(lines.front().begin(), lines.back().end());
    m_hasJobAndStep = contains(whole, "\t") && std::ranges::any_of(lines, [&](std::string_view line) {
                          skipSpaces(line, m_outerIndent);
                          return skipJobAndStep(line);
                      });
    m_rankHasGap = !contains(whole, "[rank") || std::ranges::none_of(lines, hasTightRank);
    m_splitsLines = std::ranges::any_of(lines, [](std::string_view line) { return !fromGitLabStream(line).empty(); });

    // Line numbers rise by small steps. CTest's and srun's repeat, and a backtrace's start at 0.
    int64_t last = 0;
    m_numbered = lines.size() > 1 && std::ranges::all_of(lines, [&](std::string_view line) {
                     const std::optional<int64_t> number = takeLineNumber(line);
                     const bool rises = number && *number > last && (last == 0 || *number < last + 10);
                     last = number.value_or(0);
                     return rises;
                 });

    judgeGaps(lines);
}

void Prefixes::judgeGaps(const std::vector<std::string_view>& lines) {
    // Jenkins puts one or two spaces after its clock, and no clock before its own "[Pipeline]" lines.
    size_t clockGap = SIZE_MAX;
    for (const std::string_view raw : lines) {
        if (!mayHaveClock(raw))
            continue;
        Line line{raw};
        peel(line);
        if (!m_firstTime)
            m_firstTime = parseIsoTime(line.stamp);
        if (m_firstTime && clockGap == SIZE_MAX && line.stamp.size() > 8)
            break; // its times have dates
        if (line.stamp.size() == 8 && !line.text.empty() && !contains(raw, "INFO - "))
            clockGap =
                std::min(clockGap, indentOf(raw.substr(static_cast<size_t>(line.stamp.data() - raw.data()) + 8)));
    }
    m_clockGap = clockGap != SIZE_MAX && clockGap > 1 ? 2 : 1;

    size_t innerIndent = SIZE_MAX;
    for (const std::string_view raw : lines) {
        Line line{raw};
        peel(line);
        if (!line.text.empty())
            innerIndent = std::min(innerIndent, indentOf(line.text));
        if (innerIndent == 0)
            break;
    }
    m_innerIndent = innerIndent == SIZE_MAX ? 0 : innerIndent;
}

std::optional<std::string_view> Prefixes::continuation(std::string_view raw) {
    const std::string_view rest = fromGitLabStream(raw);
    return rest.size() > 3 && rest[3] == '+' ? std::optional(rest.substr(4)) : std::nullopt;
}

void Prefixes::peel(Line& line) const {
    skipSpaces(line.text, m_outerIndent);
    if (m_quoted && skipPrefix(line.text, ">"))
        skipGap(line.text);
    if (m_numbered)
        takeLineNumber(line.text);
    if (m_hasJobAndStep)
        skipJobAndStep(line.text);
    constexpr int kMostPrefixes = 8;
    for (int i = 0;
         i < kMostPrefixes && !line.text.empty() && ((!m_custom.empty() && peelCustom(line)) || peelOne(line)); ++i) {
    }
    skipSpaces(line.text, m_innerIndent);
}

bool Prefixes::peelCustom(Line& line) const {
    return std::ranges::any_of(m_custom, [&](const Pattern& pattern) {
        const Match match = pattern.match(line.text);
        if (!match || match.begin() != 0 || match.end() == 0)
            return false;
        if (const std::string_view stream = match.named("stream"); !stream.empty())
            line.stream = stream;
        line.text.remove_prefix(match.end());
        return true;
    });
}

// It runs on every line, and in a large unit the compiler gives up inlining the little comparisons.
[[gnu::flatten]] bool Prefixes::peelOne(Line& line) const {
    switch (line.text[0]) {
    case '[':
        return peelBracket(line, m_rankHasGap) || peelBuilderBracket(line);
    case '@':
        return peelPackageTag(line, 0);
    case 't':
        return peelTravisTime(line) || peelWord(line);
    case '(':
        return peelParenthesis(line);
    case '#':
        return peelBuildStep(line);
    case ' ':
        return peelRank(line);
    case '\xef': // a byte order mark, where logs were joined
        return skipPrefix(line.text, "\xef\xbb\xbf");
    default:
        return isDigit(line.text[0]) ? peelAfterDigit(line) : isLetter(line.text[0]) && peelWord(line);
    }
}

/// "2031-05-06T07:08:09.1234567Z " (GitHub, Azure; GitLab adds "01O "), "07:08:09 " (Jenkins), or a rank.
bool Prefixes::peelAfterDigit(Line& line) const {
    std::string_view rest = line.text;
    std::string_view stamp = takeIsoTime(rest);
    const bool isClock = stamp.empty();
    if (isClock)
        stamp = takeClock(rest);
    if (stamp.empty())
        return peelRank(line) || peelLogcat(line);
    if (isClock && skipMozharnessLevel(rest)) {
        takeMozharnessProcess(rest, line);
    } else if (!skipGap(rest)) {
        return false;
    } else if (isClock) {
        skipSpaces(rest, line.stamp.empty() ? m_clockGap - 1 : 0);
    } else if (!stamp.ends_with('Z')) {
        skipAfterLocalTime(stamp, rest);
    } else if (isGitLabStream(rest)) {
        rest.remove_prefix(std::min<size_t>(4, rest.size()));
    }
    if (line.stamp.empty())
        line.stamp = stamp;
    line.text = rest;
    return true;
}

} // namespace flakescope
