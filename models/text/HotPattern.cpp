#include "text/HotPattern.h"

#include "text/ByteBlock.h"
#include "text/Pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <atomic>
#include <new>

namespace flakescope {
namespace {

// PCRE2 counts its steps anew at each place where a match may start, so the text needs a limit too.
constexpr size_t kLongestText = 512;
constexpr uint32_t kMostSteps = 2000;
/// After giving up this often, it no longer tries.
constexpr int kMostDefeats = 1000;

template <auto Free>
struct FreeBy {
    void operator()(auto* object) const { Free(object); }
};

pcre2_match_data* matchDataOfThisThread() {
    thread_local const std::unique_ptr<pcre2_match_data, FreeBy<pcre2_match_data_free>> data(
        pcre2_match_data_create(Match::kMaxGroups + 1, nullptr));
    if (!data)
        throw std::bad_alloc();
    return data.get();
}

} // namespace

struct HotPattern::Code {
    std::unique_ptr<pcre2_code, FreeBy<pcre2_code_free>> compiled;
    std::unique_ptr<pcre2_match_context, FreeBy<pcre2_match_context_free>> limits{pcre2_match_context_create(nullptr)};
    mutable std::atomic<int> defeats = 0;
};

HotPattern::HotPattern(const std::string& source) {
    const std::string expression = "(*LF)" + source;
    int error = 0;
    PCRE2_SIZE errorOffset = 0;
    auto code = std::make_shared<Code>();
    code->compiled.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression.data()), expression.size(),
                                       PCRE2_DOLLAR_ENDONLY, &error, &errorOffset, nullptr));
    if (!code->compiled || !code->limits || pcre2_jit_compile(code->compiled.get(), PCRE2_JIT_COMPLETE) != 0)
        return;
    pcre2_set_match_limit(code->limits.get(), kMostSteps);
    m_code = std::move(code);
}

HotPattern::Answer HotPattern::search(std::string_view text, size_t from, std::span<std::string_view> groups) const {
    // A vertical tab is a space to PCRE2, and none to RE2.
    if (!m_code || text.empty() || text.size() > kLongestText || findAny<'\v'>(text) != text.size() ||
        m_code->defeats.load(std::memory_order_relaxed) >= kMostDefeats)
        return Answer::Declines;
    pcre2_match_data* const data = matchDataOfThisThread();
    const int found = pcre2_jit_match(m_code->compiled.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
                                      from, 0, data, m_code->limits.get());
    if (found == PCRE2_ERROR_NOMATCH)
        return Answer::DoesNotMatch;
    if (found <= 0) {
        ++m_code->defeats;
        return Answer::Declines;
    }
    const PCRE2_SIZE* const offsets = pcre2_get_ovector_pointer(data);
    for (size_t i = 0; i < groups.size(); ++i) {
        const bool tookPart = i < static_cast<size_t>(found) && offsets[2 * i] != PCRE2_UNSET;
        groups[i] = tookPart ? std::string_view(text.data() + offsets[2 * i], offsets[2 * i + 1] - offsets[2 * i])
                             : std::string_view();
    }
    return Answer::Matches;
}

} // namespace flakescope
