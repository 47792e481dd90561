#include "input/Prefilter.h"

#include "input/GramMatcher.h"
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

void Prefilter::scan(std::string_view text, std::vector<Hit>& hits) const {
    thread_local std::vector<Hit> more;
    thread_local std::vector<Hit> merged;
    hits.clear();
    if (m_grams)
        m_grams->scan(text, hits);
    for (const std::shared_ptr<const TeddyMatcher>& teddy : m_teddies) {
        more.clear();
        teddy->scan(text, more);
        if (hits.empty()) {
            hits.swap(more);
        } else if (!more.empty()) {
            merged.resize(hits.size() + more.size());
            std::ranges::merge(hits, more, merged.begin(), {}, &Hit::end, &Hit::end);
            hits.swap(merged);
        }
    }
}

Interest Prefilter::interestIn(std::string_view line) const {
    thread_local std::vector<Hit> hits;
    scan(line, hits);
    Interest interest = 0;
    for (const Hit& hit : hits)
        interest |= hit.interest;
    return interest;
}

} // namespace flakescope
