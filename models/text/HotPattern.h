#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace flakescope {

/// An expression as machine code, by PCRE2's JIT, which fills in groups many times sooner than RE2. It backtracks, so
/// it declines long texts and gives up after a few steps. Where it answers, it answers as RE2 does.
class HotPattern {
public:
    enum class Answer : uint8_t { Matches, DoesNotMatch, Declines };

    /// If the system allows no such code, it declines every text.
    explicit HotPattern(const std::string& source);

    /// On a match, `groups` gets the whole match and then its groups. It has room for at most 16.
    Answer search(std::string_view text, size_t from, std::span<std::string_view> groups) const;

private:
    struct Code;
    std::shared_ptr<const Code> m_code;
};

} // namespace flakescope
