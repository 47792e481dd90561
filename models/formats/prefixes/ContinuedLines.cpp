#include "formats/prefixes/ContinuedLines.h"

#include "formats/prefixes/Prefixes.h"
#include "input/ChunkReader.h"
#include "text/Strings.h"

namespace flakescope {

std::string_view ContinuedLines::join(std::string_view lines) {
    m_text.erase(0, m_openStart);
    m_openStart = 0;
    size_t added = 0;
    // 2031-05-06T07:08:09.123456Z 01O+the rest
    for (size_t plus = lines.find('+'); plus != std::string_view::npos;) {
        const size_t start = lines.rfind('\n', plus) + 1;
        std::string_view line = firstLine(lines.substr(start));
        const size_t next = start + line.size() + 1;
        skipSuffix(line, "\r");
        if (const std::optional<std::string_view> more = Prefixes::continuation(line)) {
            add(lines.substr(added, start - added));
            added = start;
            if (canContinue()) {
                m_text += *more;
                ++m_lineFeeds;
                added = next;
            }
        }
        plus = lines.find('+', next);
    }
    add(lines.substr(added));
    if (!canContinue())
        closeLine();
    return std::string_view(m_text).substr(0, m_openStart);
}

std::string_view ContinuedLines::finish() {
    m_text.erase(0, m_openStart);
    closeLine();
    return m_text;
}

/// The last of them that is not blank becomes the open line.
void ContinuedLines::add(std::string_view lines) {
    if (const size_t filled = trimRight(lines).size(); filled > 0) {
        closeLine();
        std::string_view text = lines.substr(0, lines.find('\n', filled));
        lines.remove_prefix(text.size());
        skipSuffix(text, "\r");
        m_openStart += text.rfind('\n') + 1;
        m_text += text;
    }
    m_lineFeeds += countLineFeeds(lines);
}

/// Past this length, the next part begins a line of its own.
bool ContinuedLines::canContinue() const {
    return m_text.size() > m_openStart && m_text.size() - m_openStart + m_lineFeeds < ChunkReader::kDefaultBytes;
}

void ContinuedLines::closeLine() {
    m_text.append(m_lineFeeds, '\n');
    m_lineFeeds = 0;
    m_openStart = m_text.size();
}

} // namespace flakescope
