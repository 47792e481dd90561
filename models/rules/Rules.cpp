#include "rules/Rules.h"

#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

struct BuiltInFile {
    std::string_view name;
    std::string_view text;
};

constexpr auto kDefaultRules = std::to_array<BuiltInFile>({
#include "default-rules.inc"
});
constexpr auto kFormats = std::to_array<BuiltInFile>({
#include "formats.inc"
});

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
    append(lines, more.lines);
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
    for (const LineRule& rule : lines) {
        key += fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}\n{}\n{}\n", nameOf(rule.meaning), rule.reporter,
                           nameOf(rule.origin), nameOf(rule.certainty), rule.signal ? nameOf(*rule.signal) : "",
                           nameOf(rule.body), rule.resumes, rule.isVerbatim, rule.isGeneric, rule.facet,
                           nameOf(rule.trust), wordFor(rule.status), rule.pattern.source(), join(rule.triggers, "\t"));
    }
    return key;
}

const Rules& defaultRules() {
    static const Rules rules = parseRules(kDefaultRules[0].text, kDefaultRules[0].name, Checking::ShapeOnly);
    return rules;
}

const std::vector<LineRule>& builtInLineRules() {
    static const std::vector<LineRule> rules = [] {
        std::vector<LineRule> all;
        for (const BuiltInFile& file : kFormats)
            append(all, parseRules(file.text, file.name, Checking::ShapeOnly).lines);
        return all;
    }();
    return rules;
}

} // namespace flakescope
