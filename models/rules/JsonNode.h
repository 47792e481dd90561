#pragma once

#include "rules/Rules.h"

#include <nlohmann/json.hpp>

namespace flakescope {

/// A value in a rules file, with the way to it for error messages. What is not as asked for throws RulesError.
class JsonNode {
public:
    using Json = nlohmann::ordered_json;

    JsonNode(const Json& value, std::string_view file, std::string place);

    [[noreturn]] void fail(std::string_view cause) const;
    /// "comment" is allowed everywhere.
    void allowKeys(const std::vector<std::string_view>& keys) const;

    bool has(const std::string& key) const { return m_value.contains(key); }
    JsonNode operator[](const std::string& key) const;
    /// Empty if the key is absent.
    std::vector<JsonNode> list(const std::string& key) const;
    std::string text() const;
    bool flag() const;
    const Json& value() const { return m_value; }

    /// The one of `choices` whose nameOf() this is.
    template <typename Enum>
    Enum choice(std::initializer_list<Enum> choices) const {
        std::vector<std::string_view> names;
        for (const Enum one : choices)
            names.push_back(nameOf(one));
        return std::data(choices)[positionIn(names)];
    }
    size_t positionIn(const std::vector<std::string_view>& names) const;

    /// Fails unless `pattern`, which this value gave, is one that can be used.
    void check(const Pattern& pattern) const;

private:
    const Json& m_value;
    std::string_view m_file;
    std::string m_place;
};

} // namespace flakescope
