// The JSON form of Rules.

#include "rules/Rules.h"

#include "text/Strings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>

namespace flakescope {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;
constexpr size_t kMostBytes = 16 << 20;
constexpr int kMostDepth = 16;

/// A value, with the way to it for error messages.
class Node {
public:
    Node(const Json& value, std::string_view file, std::string place)
        : m_value(value), m_file(file), m_place(std::move(place)) {}

    [[noreturn]] void fail(std::string_view cause) const {
        throw RulesError(fmt::format("{}: {}{}{}", m_file, m_place, m_place.empty() ? "" : ": ", cause));
    }

    /// "comment" is allowed everywhere.
    void allowKeys(const std::vector<std::string>& keys) const {
        if (!m_value.is_object())
            fail("must be an object, in { }");
        for (const auto& item : m_value.items()) {
            if (item.key() != "comment" && std::ranges::find(keys, item.key()) == keys.end())
                fail(fmt::format("unknown key \"{}\"; the keys are {}", item.key(), join(keys, ", ")));
        }
    }

    bool has(const std::string& key) const { return m_value.contains(key); }

    Node operator[](const std::string& key) const {
        if (!has(key))
            fail(fmt::format("\"{}\" is missing", key));
        return {m_value.at(key), m_file, m_place.empty() ? key : m_place + '.' + key};
    }

    /// Empty if the key is absent.
    std::vector<Node> list(const std::string& key) const {
        std::vector<Node> items;
        if (!has(key))
            return items;
        const Node array = (*this)[key];
        if (!array.m_value.is_array())
            array.fail("must be a list, in [ ]");
        for (const Json& item : array.m_value)
            items.emplace_back(item, m_file, fmt::format("{}[{}]", array.m_place, items.size()));
        return items;
    }

    std::string text() const {
        if (!m_value.is_string() || m_value.get_ref<const std::string&>().empty())
            fail("must be a string that is not empty");
        return m_value.get<std::string>();
    }

    Pattern pattern() const {
        Pattern result(text());
        if (const std::optional<std::string> error = result.error())
            fail(fmt::format("not a valid RE2 pattern: {}", toUtf8(*error)));
        if (result.groupCount() > Match::kMaxGroups)
            fail(fmt::format("has more than {} groups; write (?:...) for those that you do not need",
                             Match::kMaxGroups));
        if (result.matches(""))
            fail("matches the empty text, and so would match every line");
        return result;
    }

    const Json& value() const { return m_value; }

private:
    const Json& m_value;
    std::string_view m_file;
    std::string m_place;
};

FacetRule facetRule(const Node& node) {
    node.allowKeys({"name", "pattern"});
    FacetRule rule{node["name"].text(), node["pattern"].pattern()};
    if (rule.pattern.groupCount() == 0)
        node["pattern"].fail("needs a group, in ( ), around the facet's value");
    return rule;
}

CrashRule crashRule(const Node& node) {
    node.allowKeys({"pattern", "signal"});
    CrashRule rule{node["pattern"].pattern()};
    if (node.has("signal")) {
        rule.signal = signalNamed(node["signal"].text());
        if (!rule.signal)
            node["signal"].fail("must be the name of a signal, such as SIGSEGV");
    }
    return rule;
}

ResultRule resultRule(const Node& node) {
    node.allowKeys({"pattern", "status"});
    const std::map<std::string, Status> statuses{{"started", Status::Unfinished},
                                                 {"passed", Status::Passed},
                                                 {"failed", Status::Failed},
                                                 {"error", Status::Error},
                                                 {"skipped", Status::Skipped}};
    const auto status = statuses.find(node["status"].text());
    if (status == statuses.end())
        node["status"].fail("must be started, passed, failed, error or skipped");
    ResultRule rule{node["pattern"].pattern(), status->second};
    if (!rule.pattern.groupIndex("test"))
        node["pattern"].fail("needs the group (?P<test>...) around the test's name");
    return rule;
}

GroupEdit groupEdit(const Node& node) {
    node.allowKeys({"ids", "name", "split_by"});
    GroupEdit edit;
    for (const Node& id : node.list("ids"))
        edit.ids.push_back(id.text());
    if (edit.ids.empty())
        node.fail("\"ids\" must list at least one group id");
    if (node.has("name"))
        edit.name = node["name"].text();
    if (node.has("split_by")) {
        const std::string name = node["split_by"].text();
        const auto* const found = std::ranges::find_if(kSplits, [&](SplitBy split) { return nameOf(split) == name; });
        if (found == kSplits.end())
            node["split_by"].fail("must be test, signal, message or caller");
        edit.splitBy = *found;
    }
    return edit;
}

Json parseJson(std::string_view text, std::string_view file) {
    const auto checkDepth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > kMostDepth)
            throw RulesError(fmt::format("{}: nested more than {} deep", file, kMostDepth));
        return true;
    };
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
        text.substr(0, 2).find('\0') != std::string_view::npos)
        throw RulesError(fmt::format("{}: saved as UTF-16; save it as UTF-8", file));
    try {
        return Json::parse(toUtf8(text), checkDepth, true, true);
    } catch (const Json::exception& error) {
        // [json.exception.parse_error.101] parse error at line 3, column 7: syntax error ...
        std::string_view cause = after(error.what(), "] ");
        skipPrefix(cause, "parse error at ");
        throw RulesError(fmt::format("{}: {}", file, toUtf8(cause)));
    }
}

} // namespace

Rules parseRules(std::string_view json, std::string_view fileName) {
    const Json document = parseJson(json, fileName);
    const Node root(document, fileName, {});
    if (document.is_object() && root["version"].value() != kVersion)
        root["version"].fail(
            fmt::format("this flakescope reads version {}, not {}", kVersion, root["version"].value().dump()));
    root.allowKeys({"version", "prefixes", "facets", "crashes", "results", "frames", "groups"});

    Rules rules;
    const auto patterns = [](const std::vector<Node>& nodes) {
        std::vector<Pattern> all;
        all.reserve(nodes.size());
        for (const Node& node : nodes)
            all.push_back(node.pattern());
        return all;
    };
    rules.prefixes = patterns(root.list("prefixes"));
    std::ranges::transform(root.list("facets"), std::back_inserter(rules.facets), facetRule);
    std::ranges::transform(root.list("crashes"), std::back_inserter(rules.crashes), crashRule);
    std::ranges::transform(root.list("results"), std::back_inserter(rules.results), resultRule);
    std::ranges::transform(root.list("groups"), std::back_inserter(rules.groups), groupEdit);
    if (root.has("frames")) {
        const Node frames = root["frames"];
        frames.allowKeys({"ignore", "ignore_files", "harness", "harness_files", "tests"});
        rules.frames = {patterns(frames.list("ignore")), patterns(frames.list("ignore_files")),
                        patterns(frames.list("harness")), patterns(frames.list("harness_files")),
                        patterns(frames.list("tests"))};
    }
    return rules;
}

Rules readRules(const std::string& file) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(file, error);
    if (!error && size > kMostBytes)
        throw RulesError(fmt::format("{}: too large for a rules file", file));
    std::string text(error ? 0 : size, '\0');
    if (!error && !std::ifstream(file, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size)))
        error.assign(errno, std::generic_category());
    if (error)
        throw RulesError(fmt::format("{}: cannot be read: {}", file, error.message()));
    return parseRules(text, file);
}

std::string rulesText(const std::vector<GroupEdit>& edits) {
    Json groups = Json::array();
    for (const GroupEdit& edit : edits) {
        Json& entry = groups.emplace_back(Json{{"ids", edit.ids}});
        if (!edit.name.empty())
            entry["name"] = edit.name;
        if (edit.splitBy)
            entry["split_by"] = nameOf(*edit.splitBy);
    }
    return Json{{"version", kVersion}, {"groups", groups}}.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace flakescope
