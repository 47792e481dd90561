#include "input/Prefilter.h"

#include "input/GramFilter.h"
#include "input/Sidekick.h"

#include <hs.h>

#include <algorithm>
#include <map>
#include <new>

namespace flakescope {

Prefilter::Prefilter(const std::vector<Trigger>& triggers) {
    std::map<std::pair<std::string_view, bool>, Interest> merged;
    for (const Trigger& trigger : triggers)
        merged[{trigger.literal, trigger.ignoreCase}] |= trigger.interest;
    std::vector<const char*> literals;
    std::vector<size_t> lengths;
    std::vector<unsigned> flags;
    std::vector<unsigned> ids;
    constexpr size_t kFewForVectorscan = 32;
    std::vector<Trigger> longOnes;
    for (const auto& [key, interest] : merged) {
        if (merged.size() > kFewForVectorscan && !key.second && key.first.size() >= GramFilter::kShortest) {
            longOnes.push_back({std::string(key.first), interest});
            continue;
        }
        ids.push_back(static_cast<unsigned>(literals.size()));
        literals.push_back(key.first.data());
        lengths.push_back(key.first.size());
        flags.push_back(key.second ? HS_FLAG_CASELESS : 0);
        m_interests.push_back(interest);
    }
    if (!longOnes.empty())
        m_grams = std::make_shared<GramFilter>(std::move(longOnes));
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
    : m_prefilter(prefilter), m_sidekick(usesTwoThreads ? std::make_shared<Sidekick>() : nullptr) {
    hs_scratch_t* scratch = nullptr;
    if (prefilter.works() && hs_alloc_scratch(prefilter.m_database.get(), &scratch) != HS_SUCCESS)
        throw std::bad_alloc();
    if (scratch)
        m_scratch.reset(scratch, hs_free_scratch);
}

void Prefilter::Scanner::scan(std::string_view text, std::vector<Hit>& hits) const {
    struct Context {
        const Interest* interests;
        std::vector<Hit>& hits;
    } context{m_prefilter.m_interests.data(), m_short};
    hits.clear();
    m_short.clear();
    m_long.clear();
    if (text.empty())
        return;
    const auto onMatch = [](unsigned id, unsigned long long /*from*/, unsigned long long to, unsigned /*flags*/,
                            void* data) {
        auto& found = *static_cast<Context*>(data);
        found.hits.push_back({static_cast<size_t>(to), found.interests[id]});
        return 0;
    };
    const auto scanShort = [&] {
        hs_scan(m_prefilter.m_database.get(), text.data(), static_cast<unsigned>(text.size()), 0, m_scratch.get(),
                onMatch, &context);
        if (!std::ranges::is_sorted(m_short, {}, &Hit::end))
            std::ranges::sort(m_short, {}, &Hit::end);
    };
    const auto scanLong = [&] {
        if (m_prefilter.m_grams)
            m_prefilter.m_grams->scan(text, m_long);
    };
    constexpr size_t kWorthSharing = 16 << 10;
    if (m_sidekick && text.size() >= kWorthSharing) {
        m_long.reserve(text.size()); // so that the other thread need not allocate
        m_sidekick->runBeside(std::ref(scanShort), std::ref(scanLong));
    } else {
        scanShort();
        scanLong();
    }
    hits.resize(m_short.size() + m_long.size());
    std::ranges::merge(m_short, m_long, hits.begin(), {}, &Hit::end, &Hit::end);
}

} // namespace flakescope
