// The JSON form of Rules.

#include "rules/Rules.h"

#include "rules/LineRuleJson.h"
#include "text/Strings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>

namespace flakescope {
namespace {

using Json = JsonNode::Json;

constexpr int kVersion = 1;
constexpr size_t kMostBytes = 16 << 20;
constexpr int kMostDepth = 16;

GroupEdit groupEdit(const JsonNode& node) {
    node.allowKeys({"ids", "name", "split_by", "known"});
    GroupEdit edit;
    for (const JsonNode& id : node.list("ids"))
        edit.ids.push_back(id.text());
    if (edit.ids.empty())
        node.fail("\"ids\" must list at least one group id");
    if (node.has("name"))
        edit.name = node["name"].text();
    if (node.has("split_by"))
        edit.splitBy = node["split_by"].choice({SplitBy::Test, SplitBy::Signal, SplitBy::Message, SplitBy::Caller});
    if (node.has("known")) {
        edit.known = trim(node["known"].text());
        if (edit.known.empty())
            node["known"].fail("must be a text or a link that says which bug this is");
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

Rules parseRules(std::string_view json, std::string_view fileName, Checking checking) {
    const Json document = parseJson(json, fileName);
    const JsonNode root(document, fileName, {});
    if (document.is_object() && root["version"].value() != kVersion)
        root["version"].fail(
            fmt::format("this flakescope reads version {}, not {}", kVersion, root["version"].value().dump()));
    root.allowKeys({"version", "tool", "lines", "prefixes", "facets", "crashes", "results", "frames", "groups"});

    Rules rules;
    const auto patterns = [&](const std::vector<JsonNode>& nodes) {
        std::vector<Pattern> all;
        all.reserve(nodes.size());
        for (const JsonNode& node : nodes) {
            all.push_back(patternOf(node.text(), checking));
            if (checking == Checking::Full)
                node.check(all.back());
        }
        return all;
    };
    rules.prefixes = patterns(root.list("prefixes"));
    rules.lines = readLineRules(root, checking);
    std::ranges::transform(root.list("groups"), std::back_inserter(rules.groups), groupEdit);
    if (root.has("frames")) {
        const JsonNode frames = root["frames"];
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
        if (!edit.known.empty())
            entry["known"] = edit.known;
    }
    return Json{{"version", kVersion}, {"groups", groups}}.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace flakescope
