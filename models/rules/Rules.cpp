#include "rules/Rules.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

template <typename Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

} // namespace

std::string_view nameOf(SplitBy split) {
    constexpr std::array<std::string_view, 4> kNames{"test", "signal", "message", "caller"};
    return kNames.at(static_cast<size_t>(split));
}

void Rules::add(const Rules& more) {
    append(prefixes, more.prefixes);
    append(facets, more.facets);
    append(crashes, more.crashes);
    append(results, more.results);
    append(frames.ignore, more.frames.ignore);
    append(frames.ignoreFiles, more.frames.ignoreFiles);
    append(frames.harness, more.frames.harness);
    append(frames.harnessFiles, more.frames.harnessFiles);
    append(frames.tests, more.frames.tests);
    append(groups, more.groups);
}

std::string Rules::readingKey() const {
    std::string key;
    for (const Pattern& prefix : prefixes)
        key += fmt::format("prefix {}\n", prefix.source());
    for (const FacetRule& rule : facets)
        key += fmt::format("facet {} {}\n", rule.name, rule.pattern.source());
    for (const CrashRule& rule : crashes)
        key += fmt::format("crash {} {}\n", rule.signal ? nameOf(*rule.signal) : "", rule.pattern.source());
    for (const ResultRule& rule : results)
        key += fmt::format("result {} {}\n", wordFor(rule.status), rule.pattern.source());
    return key;
}

const Rules& defaultRules() {
    static const Rules rules = parseRules(
#include "default-rules.inc"
        , "default-rules.json");
    return rules;
}

} // namespace flakescope
