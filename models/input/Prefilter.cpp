#include "input/Prefilter.h"

#include "input/GramMatcher.h"
#include "input/SpinningThread.h"
#include "input/TeddyMatcher.h"

#include <algorithm>
#include <map>

namespace flakescope {

Prefilter::Prefilter(const std::vector<Trigger>& triggers) {
    std::map<std::pair<std::string_view, bool>, Interest> merged;
    for (const Trigger& trigger : triggers)
        merged[{trigger.literal, trigger.ignoreCase}] |= trigger.interest;
    constexpr size_t kFew = 16;
    std::vector<Trigger> longOnes;
    std::vector<Trigger> others;
    for (const auto& [key, interest] : merged) {
        const auto& [literal, ignoresCase] = key;
        const bool isLong = merged.size() > kFew && !ignoresCase && literal.size() >= GramMatcher::kShortest;
        (isLong ? longOnes : others).push_back({std::string(literal), interest, ignoresCase});
    }
    if (!longOnes.empty())
        m_grams = std::make_shared<GramMatcher>(std::move(longOnes), quickestInstructions());
    for (std::span<const Trigger> rest = others; !rest.empty();) {
        const size_t count = std::min(rest.size(), TeddyMatcher::kMostLiterals);
        m_teddies.push_back(std::make_shared<TeddyMatcher>(rest.first(count), quickestInstructions()));
        rest = rest.subspan(count);
    }
}

Interest Prefilter::interestIn(std::string_view line) const {
    thread_local std::vector<Hit> hits;
    hits.clear();
    if (m_grams)
        m_grams->scan(line, hits);
    for (const std::shared_ptr<const TeddyMatcher>& teddy : m_teddies)
        teddy->scan(line, hits);
    Interest interest = 0;
    for (const Hit& hit : hits)
        interest |= hit.interest;
    return interest;
}

Prefilter::Scanner::Scanner(const Prefilter& prefilter, bool usesTwoThreads)
    : m_prefilter(prefilter), m_secondThread(usesTwoThreads ? std::make_shared<SpinningThread>() : nullptr) {}

void Prefilter::Scanner::scan(std::string_view text, ThreadState& state) const {
    auto& [found, more, merged] = state;
    found.clear();
    if (m_prefilter.m_grams)
        m_prefilter.m_grams->scan(text, found);
    for (const std::shared_ptr<const TeddyMatcher>& teddy : m_prefilter.m_teddies) {
        more.clear();
        teddy->scan(text, more);
        if (found.empty()) {
            found.swap(more);
        } else if (!more.empty()) {
            merged.resize(found.size() + more.size());
            std::ranges::merge(found, more, merged.begin(), {}, &Hit::end, &Hit::end);
            found.swap(merged);
        }
    }
}

void Prefilter::Scanner::scan(std::string_view text, std::vector<Hit>& hits) const {
    constexpr size_t kWorthSharing = 16 << 10;
    // No literal spans lines, so the text can be cut between two.
    const size_t cut =
        m_secondThread && text.size() >= kWorthSharing ? text.find('\n', text.size() / 2) : std::string_view::npos;
    const auto scanFirst = [&] {
        scan(text.substr(0, cut), m_states[0]);
        hits.swap(m_states[0].found);
    };
    if (cut == std::string_view::npos)
        return scanFirst();
    const auto scanSecond = [&] { scan(text.substr(cut), m_states[1]); };
    m_secondThread->runBeside(std::ref(scanFirst), std::ref(scanSecond));
    for (const Hit& hit : m_states[1].found)
        hits.push_back({cut + hit.end, hit.interest});
}

} // namespace flakescope
