#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct hs_database;
struct hs_scratch;

namespace flakescope {

/// A bit per party that wants to see a line.
using Interest = uint64_t;

struct Trigger {
    std::string literal;
    Interest interest = 0;
    bool ignoreCase = false;
};

class GramFilter;
class Sidekick;

/// Finds all of a set of literals: many long ones by a GramFilter, the rest by Vectorscan. Immutable; each thread scans
/// through a Scanner of its own.
class Prefilter {
public:
    struct Hit {
        size_t end; ///< just past a byte of the literal
        Interest interest;
    };

    class Scanner {
    public:
        /// With `usesTwoThreads`, the two kinds of literals are looked for at the same time.
        explicit Scanner(const Prefilter& prefilter, bool usesTwoThreads = false);
        /// Replaces `hits` with those in `text`, in order. A line has at least one per literal that it holds.
        void scan(std::string_view text, std::vector<Hit>& hits) const;

    private:
        const Prefilter& m_prefilter;
        std::shared_ptr<hs_scratch> m_scratch;
        std::shared_ptr<Sidekick> m_sidekick;
        mutable std::vector<Hit> m_long;
        mutable std::vector<Hit> m_short;
    };

    explicit Prefilter(const std::vector<Trigger>& triggers);
    /// False on a processor that Vectorscan does not support; every line must then be looked at.
    bool works() const { return m_database != nullptr; }

private:
    std::shared_ptr<hs_database> m_database;
    std::vector<Interest> m_interests;
    std::shared_ptr<const GramFilter> m_grams;
};

} // namespace flakescope
