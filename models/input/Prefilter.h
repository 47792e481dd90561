#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace flakescope {

/// A bit per party that wants to see a line.
using Interest = uint64_t;

struct Trigger {
    std::string literal; ///< not empty
    Interest interest = 0;
    bool ignoreCase = false; ///< of ASCII letters
};

class GramMatcher;
class TeddyMatcher;

/// Finds all of a set of literals. Of many, the long ones go to a GramMatcher; TeddyMatchers take the rest. Immutable,
/// so threads can share it.
class Prefilter {
public:
    struct Hit {
        size_t end; ///< just past a byte of the literal
        Interest interest;
    };

    explicit Prefilter(const std::vector<Trigger>& triggers);
    /// Replaces `hits` with those in `text`, in order. A line has at least one per literal that it holds.
    void scan(std::string_view text, std::vector<Hit>& hits) const;
    /// That of all the literals that one line holds.
    Interest interestIn(std::string_view line) const;

private:
    std::shared_ptr<const GramMatcher> m_grams;
    std::vector<std::shared_ptr<const TeddyMatcher>> m_teddies;
};

} // namespace flakescope
