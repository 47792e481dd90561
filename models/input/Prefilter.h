#pragma once

#include <array>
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
class SpinningThread;
class TeddyMatcher;

/// Finds all of a set of literals. Of many, the long ones go to a GramMatcher; TeddyMatchers take the rest. Immutable;
/// each thread scans through a Scanner of its own.
class Prefilter {
public:
    struct Hit {
        size_t end; ///< just past a byte of the literal
        Interest interest;
    };

    class Scanner {
    public:
        /// With `usesTwoThreads`, the two halves of a long text are scanned at the same time.
        explicit Scanner(const Prefilter& prefilter, bool usesTwoThreads = false);
        /// Replaces `hits` with those in `text`, in order. A line has at least one per literal that it holds.
        void scan(std::string_view text, std::vector<Hit>& hits) const;

    private:
        /// What one thread needs. Two must not share a line of the processor's cache.
        struct alignas(64) ThreadState {
            std::vector<Hit> found;
            std::vector<Hit> more;
            std::vector<Hit> merged;
        };

        void scan(std::string_view text, ThreadState& state) const;

        const Prefilter& m_prefilter;
        std::shared_ptr<SpinningThread> m_secondThread;
        mutable std::array<ThreadState, 2> m_states;
    };

    explicit Prefilter(const std::vector<Trigger>& triggers);
    /// That of all the literals that one line holds.
    Interest interestIn(std::string_view line) const;

private:
    std::shared_ptr<const GramMatcher> m_grams;
    std::vector<std::shared_ptr<const TeddyMatcher>> m_teddies;
};

} // namespace flakescope
