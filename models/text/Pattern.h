#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flakescope {

class Pattern;

/// Where a Pattern matched. Its views point into the searched text; a group that took no part is empty.
class Match {
public:
    static constexpr size_t kMaxGroups = 15;

    explicit operator bool() const { return m_pattern != nullptr; }
    std::string_view operator[](size_t group) const { return m_groups.at(group); }
    std::string_view named(std::string_view name) const;
    size_t begin() const { return m_begin; }
    size_t end() const { return m_begin + m_groups[0].size(); }

private:
    friend class Pattern;
    const Pattern* m_pattern = nullptr;
    std::array<std::string_view, kMaxGroups + 1> m_groups;
    size_t m_begin = 0;
};

/// An RE2 expression over bytes (Latin-1 mode, so that `.` does not stop at invalid UTF-8).
/// It is compiled at its first use, is cheap to copy, and can be shared between threads.
class Pattern {
public:
    /// One of our own. Once it has been used often, a HotPattern answers for it where it can.
    explicit Pattern(std::string source);
    /// From a rules file or a search field, and so only ever run by RE2.
    static Pattern ofUser(std::string source);

    /// Searches anywhere in `text`, unless the expression is anchored.
    bool matches(std::string_view text) const;
    Match match(std::string_view text) const;
    /// As match(), but only the whole match is filled in, which is much quicker. `^` still means the start of `text`.
    Match find(std::string_view text, size_t from = 0) const;
    std::string replaceAll(std::string_view text, std::string_view rewrite) const;

    const std::string& source() const;
    /// Why the expression is not valid, if it is not.
    std::optional<std::string> error() const;
    size_t groupCount() const;
    std::optional<size_t> groupIndex(std::string_view name) const;
    /// Lower-case literals of which every match holds one; empty if the expression promises none.
    std::vector<std::string> literals() const;

    static std::string quote(std::string_view literal);

private:
    struct State;
    const State& compiled() const;
    Match search(std::string_view text, size_t from, size_t groups) const;
    bool search(std::string_view text, size_t from, std::span<std::string_view> groups) const;

    std::shared_ptr<State> m_state;
};

} // namespace flakescope
