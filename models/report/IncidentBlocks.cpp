#include "report/IncidentBlocks.h"

#include "formats/IncidentTraits.h"
#include "report/FoldedStack.h"
#include "report/SymbolsNote.h"
#include "report/Wording.h"
#include "source/Excerpt.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

/// Demanglers spell a string's type out in 80 characters, which would push the file and line out of sight.
const Pattern kSpelledOutString(R"(std::(?:__\w+::)?basic_string<char, std::(?:__\w+::)?char_traits<char>, )"
                                R"(std::(?:__\w+::)?allocator<char> ?>)");

std::vector<std::string> linesOf(const Stack& stack, FrameJudge& judge, const Extent& extent) {
    std::vector<std::string> lines;
    for (const StackPart& part : foldStack(stack.frames, judge)) {
        if (lines.size() == extent.frames) {
            lines.push_back("    … " + counted(stack.frames.size() - part.first, "more frame"));
            break;
        }
        lines.push_back(part.isFold() ? "    … " + foldText(part)
                                      : shortened(fmt::format("#{:<2} {}", part.first,
                                                              kSpelledOutString.replaceAll(
                                                                  frameText(stack.frames[part.first]), "std::string")),
                                                  extent.lineBytes));
    }
    return lines;
}

} // namespace

void addExcerpt(std::vector<Block>& blocks, const Incident& incident, const AnalysedRun& run, const Extent& extent) {
    const std::string source = fmt::format("{}, line {}", shortened(run.pathOf(incident.artifact), 200), incident.line);
    Listing excerpt{"From " + source};
    Listing earlier{incident.message.empty() ? "The lines before " + source : "The lines before it"};
    for (const QuotedLine& line : incident.leadUp) {
        if (line.line < incident.line)
            earlier.lines.push_back(shortened(line.text, extent.lineBytes));
    }
    const std::vector<std::string_view> message =
        incident.message.empty() ? std::vector<std::string_view>() : split(incident.message, '\n');
    const size_t most = std::min<size_t>(extent.other, 20);
    for (size_t i = 0; i < std::min(message.size(), most); ++i)
        excerpt.lines.push_back(shortened(message[i], extent.lineBytes));
    if (message.size() > most)
        excerpt.lines.push_back("… " + counted(message.size() - most, "more line"));
    if (!excerpt.lines.empty())
        blocks.emplace_back(std::move(excerpt));
    if (!earlier.lines.empty())
        blocks.emplace_back(std::move(earlier));
}

void addSource(std::vector<Block>& blocks, const Incident& incident, const SourceFolder& folder, FrameJudge& judge,
               const Extent& extent) {
    const std::optional<Excerpt> excerpt = faultingExcerpt(incident, folder, judge);
    if (!excerpt)
        return;
    if (excerpt->lines.empty()) {
        blocks.emplace_back(Paragraph{{code(excerpt->file), {' ' + excerpt->mismatch()}}});
        return;
    }
    Listing listing{"Source, " + excerpt->place()};
    const size_t width = std::to_string(excerpt->firstLine + excerpt->lines.size() - 1).size();
    for (size_t number = excerpt->firstLine; const std::string& line : excerpt->lines) {
        const std::string text = fmt::format("{} {:>{}} | {}", number == excerpt->line ? '>' : ' ', number, width,
                                             replaceAll(line, "\t", "    "));
        listing.lines.push_back(shortened(trimRight(text), extent.lineBytes));
        ++number;
    }
    blocks.emplace_back(std::move(listing));
}

void addStacks(std::vector<Block>& blocks, const Incident& incident, FrameJudge& judge, const Extent& extent) {
    constexpr size_t kMostStacks = 4; // and the principal one, which comes last in a chain of causes
    constexpr size_t kMostUnfolded = 8;
    const Stack* const principal = principalStack(incident);
    size_t total = 0;
    size_t shown = 0;
    for (const Stack& stack : incident.stacks) {
        if (stack.role == StackRole::Other && !explainsFault(stack))
            continue;
        if (++total > kMostStacks && &stack != principal)
            continue;
        ++shown;
        Listing listing{captionOf(stack, incident.kind) + ", innermost first", linesOf(stack, judge, extent)};
        listing.folded = listing.lines.size() > kMostUnfolded || &stack != principal;
        blocks.emplace_back(std::move(listing));
        if (hasUnverifiedNames(stack))
            blocks.emplace_back(Paragraph{{{std::string(kUnverifiedNote) + '.'}}, true});
    }
    sayLeftOut(blocks, total, shown, "stack");
}

} // namespace flakescope
