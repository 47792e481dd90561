#pragma once

#include <array>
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

class LongLiteralMatcher;
class ShortLiteralMatcher;
class SpinningThread;

/// Finds all of a set of literals. Of many, the long ones go to a LongLiteralMatcher and the short ones to a
/// ShortLiteralMatcher; Vectorscan takes the rest. docs/performance.md has what each gains. Immutable; each thread
/// scans through a Scanner of its own.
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
        /// What one thread needs.
        struct ThreadState {
            std::shared_ptr<hs_scratch> scratch;
            std::vector<Hit> more;
            std::vector<Hit> merged;
        };

        void scan(std::string_view text, std::vector<Hit>& hits, ThreadState& state) const;

        const Prefilter& m_prefilter;
        std::shared_ptr<SpinningThread> m_secondThread;
        mutable std::array<ThreadState, 2> m_states;
        mutable std::vector<Hit> m_secondHalf;
    };

    explicit Prefilter(const std::vector<Trigger>& triggers);
    /// False on a processor that Vectorscan does not support; every line must then be looked at.
    bool works() const { return m_interests.empty() || m_database != nullptr; }

private:
    void compile(const std::vector<Trigger>& triggers);

    std::shared_ptr<hs_database> m_database;
    std::vector<Interest> m_interests; ///< by Vectorscan's id
    std::shared_ptr<const ShortLiteralMatcher> m_short;
    std::shared_ptr<const LongLiteralMatcher> m_long;
};

} // namespace flakescope
