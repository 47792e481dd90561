#include "report/Document.h"

#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

size_t longestBacktickRun(std::string_view text) {
    size_t longest = 0;
    size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

std::string escapedHtml(std::string_view text) {
    // A word joiner after @ and # keeps GitHub from making a mention or a reference of what follows.
    return replaceAll(
        replaceAll(replaceAll(replaceAll(replaceAll(text, "#", "#\u2060"), "&", "&amp;"), "<", "&lt;"), ">", "&gt;"),
        "@", "@\u2060");
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : escapedHtml(text)) {
        if (contains("\\`*_[]|~$", {&c, 1}))
            result += '\\';
        result += c;
    }
    return result;
}

std::string codeSpan(const std::string& text, bool inTable) {
    if (trim(text).empty())
        return {};
    const std::string fence(longestBacktickRun(text) + 1, '`');
    const std::string padding = text.starts_with('`') || text.ends_with('`') ? " " : "";
    return fence + padding + (inTable ? replaceAll(text, "|", "\\|") : text) + padding + fence;
}

std::string inlineText(const Text& text, bool inTable = false) {
    std::string line;
    for (const Span& span : text) {
        const std::string plain = plainText({span});
        line += span.style == Span::Code     ? codeSpan(plain, inTable)
                : span.style == Span::Strong ? "**" + escaped(plain) + "**"
                                             : escaped(plain);
    }
    return line;
}

std::string folded(const std::string& caption, const std::string& body) {
    return "<details><summary>" + escapedHtml(plainText({{caption}})) + "</summary>\n\n" + body + "\n</details>\n";
}

struct MarkdownWriter {
    // GitHub's first level is as large as the issue's title.
    std::string operator()(const Heading& heading) const {
        return std::string(static_cast<size_t>(heading.level) + 1, '#') + ' ' + inlineText(heading.text) + '\n';
    }

    std::string operator()(const Paragraph& paragraph) const { return inlineText(paragraph.text) + '\n'; }

    std::string operator()(const Bullets& bullets) const {
        std::string out;
        for (const Text& item : bullets.items)
            out += "- " + inlineText(item) + '\n';
        return out;
    }

    std::string operator()(const Listing& listing) const {
        const std::string body = printable(join(listing.lines, "\n"));
        const std::string fence(std::max<size_t>(3, longestBacktickRun(body) + 1), '`');
        const std::string block =
            fence + (listing.language.empty() ? "text" : listing.language) + '\n' + body + '\n' + fence + '\n';
        if (listing.folded)
            return folded(listing.caption, block);
        return listing.caption.empty() ? block : inlineText({{listing.caption}}) + ":\n\n" + block;
    }

    std::string operator()(const Table& table) const {
        std::string out = "|";
        std::string rule = "|";
        for (const Table::Column& column : table.columns) {
            out += ' ' + inlineText({{column.title}}) + " |";
            rule += column.isNumber ? "--:|" : "---|";
        }
        out += '\n' + rule + '\n';
        for (const std::vector<Text>& row : table.rows) {
            for (const Text& cell : row)
                out += "| " + inlineText(cell, true) + ' ';
            out += "|\n";
        }
        return table.foldedCaption.empty() ? out : folded(table.foldedCaption, out);
    }

    std::string operator()(Figure /*figure*/) const { return {}; }
};

} // namespace

std::string toMarkdown(const Document& document) {
    std::string out;
    for (const Block& block : document.blocks) {
        const std::string text = std::visit(MarkdownWriter(), block);
        out += out.empty() || text.empty() ? text : '\n' + text;
    }
    return out;
}

} // namespace flakescope
