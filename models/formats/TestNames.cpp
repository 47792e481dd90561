#include "formats/TestNames.h"

#include "text/Strings.h"

namespace flakescope {

std::string testFamily(std::string_view name) {
    if (name.ends_with(']') || name.ends_with(')')) { // pytest, JUnit, Qt Test
        const size_t open = name.find_first_of("[(");
        if (open != std::string_view::npos && open > 0)
            return std::string(name.substr(0, open));
    }
    if (contains(name, "::") || contains(name, " ") || name.starts_with("//") || name.ends_with(".py"))
        return std::string(name);
    const std::string_view suite = before(name, ".");
    const bool isGo = name.starts_with("Test") && !contains(before(name, "/"), ".") &&
                      (suite.size() == name.size() || isDigit(name[std::min(suite.size() + 1, name.size() - 1)]));
    if (isGo || suite.size() == name.size())
        return std::string(before(name, "/"));
    // GoogleTest: [Prefix/]Suite[/type].Name[/parameter]
    const std::vector<std::string_view> parts = split(suite, '/');
    const bool isTyped = parts.size() > 2 || (parts.size() == 2 && toNumber(parts[1]));
    return std::string(parts[parts.size() - (isTyped ? 2 : 1)]) + '.' + std::string(before(after(name, "."), "/"));
}

std::string_view shortTestName(std::string_view name) {
    const size_t separator = name.substr(0, name.find_first_of("[(")).rfind("::");
    return separator == std::string_view::npos ? name : name.substr(separator + 2);
}

} // namespace flakescope
