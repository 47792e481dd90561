#include "text/Pattern.h"

#include "text/HotPattern.h"
#include "text/Strings.h"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <mutex>

namespace flakescope {
namespace {

RE2::Options byteOptions() {
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    return options;
}

re2::StringPiece piece(std::string_view text) {
    return {text.data(), text.size()};
}

#ifdef NDEBUG
constexpr uint32_t kUsesUntilHot = 16; // compiling takes about as long as these do
#else
constexpr uint32_t kUsesUntilHot = 1; // so that the assertion below compares the two on all that the tests read
#endif

bool searchByRe2(const RE2& expression, std::string_view text, size_t from, std::span<std::string_view> groups) {
    std::array<re2::StringPiece, Match::kMaxGroups + 1> pieces;
    if (!expression.Match(piece(text), from, text.size(), RE2::UNANCHORED, pieces.data(),
                          static_cast<int>(groups.size())))
        return false;
    for (size_t i = 0; i < groups.size(); ++i)
        groups[i] = {pieces[i].data(), pieces[i].size()};
    return true;
}

[[maybe_unused]] bool re2Agrees(const RE2& expression, std::string_view text, size_t from, bool matches,
                                std::span<const std::string_view> groups) {
    std::vector<std::string_view> own(groups.size());
    const auto isSame = [](std::string_view a, std::string_view b) {
        return a.data() == b.data() && a.size() == b.size();
    };
    return searchByRe2(expression, text, from, own) == matches && (!matches || std::ranges::equal(own, groups, isSame));
}

} // namespace

struct Pattern::State {
    std::string source;
    std::once_flag once;
    std::optional<RE2> expression;
    std::vector<std::pair<std::string, int>> names;
    std::atomic<bool> isCompiled = false;
    std::atomic<uint32_t> uses = 0; ///< it stops at about kUsesUntilHot
    std::optional<HotPattern> hot;
    std::atomic<bool> isHot = false;

    void countUse() {
        if (uses.load(std::memory_order_relaxed) >= kUsesUntilHot)
            return;
        if (++uses == kUsesUntilHot) {
            hot.emplace(source);
            isHot = true;
        }
    }
};

std::string_view Match::named(std::string_view name) const {
    const std::optional<size_t> index = m_pattern ? m_pattern->groupIndex(name) : std::nullopt;
    return index && *index <= kMaxGroups ? m_groups[*index] : std::string_view();
}

Pattern::Pattern(std::string source) : m_state(std::make_shared<State>()) {
    m_state->source = std::move(source);
}

Pattern Pattern::ofUser(std::string source) {
    Pattern pattern(std::move(source));
    pattern.m_state->uses = kUsesUntilHot;
    return pattern;
}

const Pattern::State& Pattern::compiled() const {
    if (m_state->isCompiled)
        return *m_state;
    std::call_once(m_state->once, [this] {
        const auto& names = m_state->expression.emplace(m_state->source, byteOptions()).NamedCapturingGroups();
        m_state->names.assign(names.begin(), names.end());
        m_state->isCompiled = true;
    });
    return *m_state;
}

bool Pattern::matches(std::string_view text) const {
    return search(text, 0, std::span<std::string_view>());
}

Match Pattern::match(std::string_view text) const {
    return search(text, 0, std::min(groupCount(), Match::kMaxGroups));
}

Match Pattern::find(std::string_view text, size_t from) const {
    return search(text, from, 0);
}

Match Pattern::search(std::string_view text, size_t from, size_t groups) const {
    Match result;
    if (from <= text.size() && search(text, from, std::span(result.m_groups).first(groups + 1))) {
        result.m_pattern = this;
        result.m_begin = static_cast<size_t>(result.m_groups[0].data() - text.data());
    }
    return result;
}

bool Pattern::search(std::string_view text, size_t from, std::span<std::string_view> groups) const {
    const RE2& expression = *compiled().expression;
    m_state->countUse();
    const auto answer = m_state->isHot ? m_state->hot->search(text, from, groups) : HotPattern::Answer::Declines;
    if (answer == HotPattern::Answer::Declines)
        return searchByRe2(expression, text, from, groups);
    assert(re2Agrees(expression, text, from, answer == HotPattern::Answer::Matches, groups));
    return answer == HotPattern::Answer::Matches;
}

std::string Pattern::replaceAll(std::string_view text, std::string_view rewrite) const {
    std::string result(text);
    if (matches(text))
        RE2::GlobalReplace(&result, *compiled().expression, piece(rewrite));
    return result;
}

const std::string& Pattern::source() const {
    return m_state->source;
}

std::optional<std::string> Pattern::error() const {
    const RE2& expression = *compiled().expression;
    return expression.ok() ? std::nullopt : std::optional(expression.error());
}

size_t Pattern::groupCount() const {
    return static_cast<size_t>(std::max(0, compiled().expression->NumberOfCapturingGroups()));
}

std::optional<size_t> Pattern::groupIndex(std::string_view name) const {
    for (const auto& [known, index] : compiled().names) {
        if (known == name)
            return index;
    }
    return std::nullopt;
}

std::vector<std::string> Pattern::literals() const {
    constexpr int kShortestUseful = 3;
    re2::FilteredRE2 filter(kShortestUseful);
    int id = 0;
    if (filter.Add(source(), byteOptions(), &id) != RE2::NoError)
        return {};
    std::vector<std::string> atoms;
    filter.Compile(&atoms);
    std::vector<int> withoutAnyAtom;
    filter.AllPotentials({}, &withoutAnyAtom);
    // RE2 lower-cases the bytes above ASCII as Latin-1, which a caseless scan would not undo.
    return withoutAnyAtom.empty() && std::ranges::all_of(atoms, isAscii) ? atoms : std::vector<std::string>();
}

std::string Pattern::quote(std::string_view literal) {
    return RE2::QuoteMeta(piece(literal));
}

} // namespace flakescope
