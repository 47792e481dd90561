#include "compare/Alignment.h"

#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace flakescope {
namespace {

constexpr size_t kShortestFold = 3;

/// A frame as numbers, which compare quickly. 0 is unknown.
struct Token {
    uint32_t name = 0;
    uint32_t leaf = 0; ///< the name without its scope
    uint32_t file = 0;
    uint32_t module = 0;
    uint32_t spot = 0; ///< the line, or the bits of the address that randomisation leaves alone
    bool isHarness = false;
};

using Numbers = std::unordered_map<std::string_view, uint32_t>;

std::vector<Token> tokensOf(std::span<const Frame> frames, FrameJudge& judge, Numbers& numbers) {
    const auto number = [&](std::string_view text) {
        return text.empty() ? 0 : numbers.try_emplace(text, static_cast<uint32_t>(numbers.size() + 1)).first->second;
    };
    std::vector<Token> tokens;
    tokens.reserve(frames.size());
    for (const Frame& frame : frames) {
        const auto [name, role] = judge.judge(frame);
        tokens.push_back({number(name), number(afterLast(afterLast(name, "::"), ".")), number(baseName(frame.file)),
                          number(baseName(frame.module)),
                          frame.line != 0 ? frame.line : static_cast<uint32_t>(frame.address & 0xfff),
                          role == FrameRole::Harness || role == FrameRole::Ignored});
    }
    return tokens;
}

/// How good it is to put two frames in one row; 0 if they have nothing in common.
int affinity(const Token& a, const Token& b) {
    const int sameSpot = a.spot == b.spot ? 1 : 0;
    if (a.name == b.name && a.name != 0)
        return (a.file == b.file || a.file == 0 || b.file == 0 ? 16 : 8) + sameSpot;
    if (a.name == 0 || b.name == 0)
        return a.module == b.module && (a.module != 0 || a.name == b.name) ? (a.name == b.name ? 4 : 2) + sameSpot : 0;
    return (a.leaf == b.leaf ? 3 : 0) + (a.file == b.file && a.file != 0 ? 2 : 0);
}

enum class Step : uint8_t { Both, Left, Right };

/// Needleman-Wunsch with free gaps. The table is filled from the outermost frames, so ties pair the innermost.
std::vector<Step> bestPath(const std::vector<Token>& left, const std::vector<Token>& right) {
    const size_t width = right.size();
    std::vector<Step> steps(left.size() * width);
    std::vector<int> below(width + 1);
    std::vector<int> scores(width + 1);
    for (size_t i = left.size(); i-- > 0;) {
        for (size_t j = width; j-- > 0;) {
            const int gain = affinity(left[i], right[j]);
            const int skipping = std::max(below[j], scores[j + 1]);
            const bool pairs = gain > 0 && below[j + 1] + gain >= skipping;
            scores[j] = pairs ? below[j + 1] + gain : skipping;
            steps[i * width + j] = pairs ? Step::Both : below[j] == skipping ? Step::Left : Step::Right;
        }
        scores.swap(below);
    }
    std::vector<Step> path;
    for (size_t i = 0, j = 0; i < left.size() || j < width;) {
        const Step step = i == left.size() ? Step::Right : j == width ? Step::Left : steps[i * width + j];
        path.push_back(step);
        i += step == Step::Right ? 0 : 1;
        j += step == Step::Left ? 0 : 1;
    }
    return path;
}

bool isInWord(char c) {
    return isLetter(c) || isDigit(c) || static_cast<unsigned char>(c) >= 0x80;
}

/// The whole words of `text` that lie between what it shares with `other` at either end.
std::pair<size_t, size_t> differingPart(std::string_view text, std::string_view other) {
    const size_t shorter = std::min(text.size(), other.size());
    size_t head = 0;
    while (head < shorter && text[head] == other[head])
        ++head;
    while (head > 0 && isInWord(text[head - 1]))
        --head;
    size_t tail = 0;
    while (tail < shorter - head && text[text.size() - 1 - tail] == other[other.size() - 1 - tail])
        ++tail;
    while (tail > 0 && isInWord(text[text.size() - tail]))
        --tail;
    return {head, text.size() - tail};
}

struct Part {
    std::string_view separator;
    std::string text;
    bool counts = true;
};

using Parts = std::array<Part, 5>;

Parts partsOf(const Frame& frame, const Strictness& strictness) {
    const auto path = [&](std::string_view whole) { return printable(strictness.paths ? whole : baseName(whole)); };
    return {{{"", frame.function.empty() ? "??" : printable(frame.function)},
             {"  ", path(frame.file)},
             {":", frame.line == 0 || frame.file.empty() ? "" : std::to_string(frame.line), strictness.lines},
             {"  ", frame.file.empty() ? path(frame.module) : ""},
             {"  ", strictness.addresses && frame.address != 0 ? fmt::format("{:#x}", frame.address) : ""}}};
}

/// What only one of the reporters prints is no difference.
bool differs(const Part& a, const Part& b) {
    return a.counts && !a.text.empty() && !b.text.empty() && a.text != b.text;
}

/// Whether one name is the other without its parameters, as a debugger prints it.
bool lacksOnlyParameters(const std::string& bare, std::string_view full) {
    return full.starts_with(bare + '(') || contains(full, ' ' + bare + '(');
}

FrameCell cellOf(size_t depth, const Parts& own, const Parts& other) {
    FrameCell cell{.depth = depth};
    for (size_t i = 0; i < own.size(); ++i) {
        if (own[i].text.empty())
            continue;
        cell.text += own[i].separator;
        if (differs(own[i], other[i])) {
            if (const auto [from, to] = differingPart(own[i].text, other[i].text); from < to)
                cell.marks.emplace_back(cell.text.size() + from, cell.text.size() + to);
        }
        cell.text += own[i].text;
    }
    return cell;
}

std::vector<Fold> foldsOf(const std::vector<AlignedRow>& rows) {
    std::vector<Fold> folds;
    for (size_t i = 0; i < rows.size(); ++i) {
        Fold fold{.first = i};
        for (; i < rows.size() && rows[i].isHarness; ++i) {
            ++fold.count;
            fold.differing += rows[i].change == Change::Same ? 0 : 1;
        }
        if (fold.count >= kShortestFold && fold.count < rows.size())
            folds.push_back(fold);
    }
    return folds;
}

double likenessOf(const std::vector<AlignedRow>& rows) {
    const bool isAllHarness = std::ranges::all_of(rows, &AlignedRow::isHarness);
    double shared = 0;
    double frames = 0;
    for (const AlignedRow& row : rows) {
        if (row.isHarness && !isAllHarness)
            continue;
        frames += row.cells[0] && row.cells[1] ? 2 : 1;
        shared += row.change == Change::Same ? 2 : row.change == Change::Changed ? 1 : 0;
    }
    return frames > 0 ? shared / frames : 0;
}

} // namespace

std::string_view nameOf(Change change) {
    constexpr std::array<std::string_view, 4> kNames{"same", "changed", "only_left", "only_right"};
    return kNames.at(static_cast<size_t>(change));
}

size_t Alignment::count(Change change) const {
    return static_cast<size_t>(std::ranges::count(rows, change, &AlignedRow::change));
}

Alignment align(std::span<const Frame> left, std::span<const Frame> right, FrameJudge& judge,
                const Strictness& strictness) {
    Numbers numbers;
    const std::vector<Token> leftTokens = tokensOf(left, judge, numbers);
    const std::vector<Token> rightTokens = tokensOf(right, judge, numbers);
    Alignment alignment;
    size_t i = 0;
    size_t j = 0;
    for (const Step step : bestPath(leftTokens, rightTokens)) {
        Parts a = step == Step::Right ? Parts() : partsOf(left[i], strictness);
        Parts b = step == Step::Left ? Parts() : partsOf(right[j], strictness);
        if (lacksOnlyParameters(a[0].text, b[0].text) || lacksOnlyParameters(b[0].text, a[0].text))
            a[0].counts = b[0].counts = false;
        AlignedRow& row = alignment.rows.emplace_back();
        row.change = step == Step::Left                               ? Change::OnlyLeft
                     : step == Step::Right                            ? Change::OnlyRight
                     : std::ranges::equal(a, b, std::not_fn(differs)) ? Change::Same
                                                                      : Change::Changed;
        row.isHarness =
            (step == Step::Right || leftTokens[i].isHarness) && (step == Step::Left || rightTokens[j].isHarness);
        if (step != Step::Right)
            row.cells[0] = cellOf(i++, a, b);
        if (step != Step::Left)
            row.cells[1] = cellOf(j++, b, a);
    }
    alignment.folds = foldsOf(alignment.rows);
    alignment.likeness = likenessOf(alignment.rows);
    return alignment;
}

} // namespace flakescope
