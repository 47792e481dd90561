#include "rules/JsonNode.h"

#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {

JsonNode::JsonNode(const Json& value, std::string_view file, std::string place)
    : m_value(value), m_file(file), m_place(std::move(place)) {}

void JsonNode::fail(std::string_view cause) const {
    throw RulesError(fmt::format("{}: {}{}{}", m_file, m_place, m_place.empty() ? "" : ": ", cause));
}

void JsonNode::allowKeys(const std::vector<std::string_view>& keys) const {
    if (!m_value.is_object())
        fail("must be an object, in { }");
    for (const auto& item : m_value.items()) {
        if (item.key() != "comment" && std::ranges::find(keys, item.key()) == keys.end())
            fail(
                fmt::format("unknown key \"{}\"; the keys are {}", item.key(), join({keys.begin(), keys.end()}, ", ")));
    }
}

JsonNode JsonNode::operator[](const std::string& key) const {
    if (!has(key))
        fail(fmt::format("\"{}\" is missing", key));
    return {m_value.at(key), m_file, m_place.empty() ? key : m_place + '.' + key};
}

std::vector<JsonNode> JsonNode::list(const std::string& key) const {
    std::vector<JsonNode> items;
    if (!has(key))
        return items;
    const JsonNode array = (*this)[key];
    if (!array.m_value.is_array())
        array.fail("must be a list, in [ ]");
    for (const Json& item : array.m_value)
        items.emplace_back(item, m_file, fmt::format("{}[{}]", array.m_place, items.size()));
    return items;
}

std::string JsonNode::text() const {
    if (!m_value.is_string() || m_value.get_ref<const std::string&>().empty())
        fail("must be a string that is not empty");
    return m_value.get<std::string>();
}

bool JsonNode::flag() const {
    if (!m_value.is_boolean())
        fail("must be true or false");
    return m_value.get<bool>();
}

size_t JsonNode::positionIn(const std::vector<std::string_view>& names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end())
        fail(fmt::format("must be {} or {}", join({names.begin(), names.end() - 1}, ", "), names.back()));
    return static_cast<size_t>(found - names.begin());
}

void JsonNode::check(const Pattern& pattern) const {
    if (const std::optional<std::string> error = pattern.error())
        fail(fmt::format("not a valid RE2 pattern: {}", toUtf8(*error)));
    if (pattern.groupCount() > Match::kMaxGroups)
        fail(fmt::format("has more than {} groups; write (?:...) for those that you do not need", Match::kMaxGroups));
    if (pattern.matches(""))
        fail("matches the empty text, and so would match every line");
}

} // namespace flakescope
