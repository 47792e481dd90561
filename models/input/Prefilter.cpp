#include "input/Prefilter.h"

#include "input/LongLiteralMatcher.h"
#include "input/ShortLiteralMatcher.h"
#include "input/SpinningThread.h"

#include <hs.h>

#include <algorithm>
#include <map>
#include <new>

namespace flakescope {

Prefilter::Prefilter(const std::vector<Trigger>& triggers) {
    std::map<std::pair<std::string_view, bool>, Interest> merged;
    for (const Trigger& trigger : triggers)
        merged[{trigger.literal, trigger.ignoreCase}] |= trigger.interest;
    constexpr size_t kFewForVectorscan = 32;
    const std::vector<ShortLiteralMatcher::Instructions> instructions = ShortLiteralMatcher::available();
    std::vector<Trigger> longOnes;
    std::vector<Trigger> shortOnes;
    std::vector<Trigger> others;
    for (const auto& [key, interest] : merged) {
        const auto& [literal, ignoresCase] = key;
        const bool isOneOfMany = merged.size() > kFewForVectorscan && !ignoresCase && !literal.empty();
        const bool hasRoom = !instructions.empty() && shortOnes.size() < ShortLiteralMatcher::kMostLiterals;
        std::vector<Trigger>& kind = !isOneOfMany                                      ? others
                                     : literal.size() >= LongLiteralMatcher::kShortest ? longOnes
                                     : hasRoom                                         ? shortOnes
                                                                                       : others;
        kind.push_back({std::string(literal), interest, ignoresCase});
    }
    if (!longOnes.empty())
        m_long = std::make_shared<LongLiteralMatcher>(std::move(longOnes));
    if (!shortOnes.empty())
        m_short = std::make_shared<ShortLiteralMatcher>(shortOnes, instructions.back());
    if (!others.empty())
        compile(others);
}

void Prefilter::compile(const std::vector<Trigger>& triggers) {
    std::vector<const char*> literals;
    std::vector<size_t> lengths;
    std::vector<unsigned> flags;
    std::vector<unsigned> ids;
    for (const Trigger& trigger : triggers) {
        ids.push_back(static_cast<unsigned>(literals.size()));
        literals.push_back(trigger.literal.data());
        lengths.push_back(trigger.literal.size());
        flags.push_back(trigger.ignoreCase ? HS_FLAG_CASELESS : 0);
        m_interests.push_back(trigger.interest);
    }
    hs_database_t* database = nullptr;
    hs_compile_error_t* error = nullptr;
    if (hs_valid_platform() == HS_SUCCESS &&
        hs_compile_lit_multi(literals.data(), flags.data(), ids.data(), lengths.data(),
                             static_cast<unsigned>(ids.size()), HS_MODE_BLOCK, nullptr, &database,
                             &error) == HS_SUCCESS)
        m_database.reset(database, hs_free_database);
    if (error)
        hs_free_compile_error(error);
}

Prefilter::Scanner::Scanner(const Prefilter& prefilter, bool usesTwoThreads)
    : m_prefilter(prefilter), m_secondThread(usesTwoThreads ? std::make_shared<SpinningThread>() : nullptr) {
    for (size_t i = 0; prefilter.m_database && i < (usesTwoThreads ? 2U : 1U); ++i) {
        hs_scratch_t* scratch = nullptr;
        if (hs_alloc_scratch(prefilter.m_database.get(), &scratch) != HS_SUCCESS)
            throw std::bad_alloc();
        m_states[i].scratch.reset(scratch, hs_free_scratch);
    }
}

void Prefilter::Scanner::scan(std::string_view text, std::vector<Hit>& hits, ThreadState& state) const {
    const auto mergeMore = [&] {
        if (!hits.empty() && !state.more.empty()) {
            state.merged.resize(hits.size() + state.more.size());
            std::ranges::merge(hits, state.more, state.merged.begin(), {}, &Hit::end, &Hit::end);
            hits.swap(state.merged);
        } else if (hits.empty()) {
            hits.swap(state.more);
        }
        state.more.clear();
    };
    hits.clear();
    if (m_prefilter.m_long)
        m_prefilter.m_long->scan(text, hits);
    if (m_prefilter.m_short) {
        m_prefilter.m_short->scan(text, state.more);
        mergeMore();
    }
    if (!m_prefilter.m_database || text.empty())
        return;
    struct Context {
        const Interest* interests;
        std::vector<Hit>& hits;
    } context{m_prefilter.m_interests.data(), state.more};
    const auto onMatch = [](unsigned id, unsigned long long /*from*/, unsigned long long to, unsigned /*flags*/,
                            void* data) {
        auto& found = *static_cast<Context*>(data);
        found.hits.push_back({static_cast<size_t>(to), found.interests[id]});
        return 0;
    };
    hs_scan(m_prefilter.m_database.get(), text.data(), static_cast<unsigned>(text.size()), 0, state.scratch.get(),
            onMatch, &context);
    if (!std::ranges::is_sorted(state.more, {}, &Hit::end))
        std::ranges::sort(state.more, {}, &Hit::end);
    mergeMore();
}

void Prefilter::Scanner::scan(std::string_view text, std::vector<Hit>& hits) const {
    constexpr size_t kWorthSharing = 16 << 10;
    // No literal spans lines, so the text can be cut between two.
    const size_t cut =
        m_secondThread && text.size() >= kWorthSharing ? text.find('\n', text.size() / 2) : std::string_view::npos;
    if (cut == std::string_view::npos)
        return scan(text, hits, m_states[0]);
    const auto scanFirst = [&] { scan(text.substr(0, cut), hits, m_states[0]); };
    const auto scanSecond = [&] { scan(text.substr(cut), m_secondHalf, m_states[1]); };
    m_secondThread->runBeside(std::ref(scanFirst), std::ref(scanSecond));
    for (const Hit& hit : m_secondHalf)
        hits.push_back({cut + hit.end, hit.interest});
}

} // namespace flakescope
