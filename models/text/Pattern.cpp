#include "text/Pattern.h"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include <algorithm>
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

} // namespace

struct Pattern::State {
    std::string source;
    std::once_flag once;
    std::optional<RE2> expression;
    std::vector<std::pair<std::string, int>> names;
};

std::string_view Match::named(std::string_view name) const {
    const std::optional<size_t> index = m_pattern ? m_pattern->groupIndex(name) : std::nullopt;
    return index && *index <= kMaxGroups ? m_groups[*index] : std::string_view();
}

Pattern::Pattern(std::string source) : m_state(std::make_shared<State>()) {
    m_state->source = std::move(source);
}

const Pattern::State& Pattern::compiled() const {
    std::call_once(m_state->once, [this] {
        const auto& names = m_state->expression.emplace(m_state->source, byteOptions()).NamedCapturingGroups();
        m_state->names.assign(names.begin(), names.end());
    });
    return *m_state;
}

bool Pattern::matches(std::string_view text) const {
    return compiled().expression->Match(piece(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

Match Pattern::match(std::string_view text) const {
    return search(text, 0, std::min(groupCount(), Match::kMaxGroups));
}

Match Pattern::find(std::string_view text, size_t from) const {
    return search(text, from, 0);
}

Match Pattern::search(std::string_view text, size_t from, size_t groups) const {
    std::array<re2::StringPiece, Match::kMaxGroups + 1> pieces;
    Match result;
    if (from > text.size() || !compiled().expression->Match(piece(text), from, text.size(), RE2::UNANCHORED,
                                                            pieces.data(), static_cast<int>(groups + 1)))
        return result;
    result.m_pattern = this;
    result.m_begin = static_cast<size_t>(pieces[0].data() - text.data());
    for (size_t i = 0; i <= groups; ++i)
        result.m_groups[i] = {pieces[i].data(), pieces[i].size()};
    return result;
}

std::string Pattern::replaceAll(std::string_view text, std::string_view rewrite) const {
    std::string result(text);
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
    const bool isAscii = std::ranges::all_of(atoms, [](const std::string& atom) {
        return std::ranges::all_of(atom, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    });
    return withoutAnyAtom.empty() && isAscii ? atoms : std::vector<std::string>();
}

std::string Pattern::quote(std::string_view literal) {
    return RE2::QuoteMeta(piece(literal));
}

} // namespace flakescope
