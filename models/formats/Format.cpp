#include "formats/Format.h"

#include <algorithm>

namespace flakescope {

bool isQuoted(std::string_view line, size_t position) {
    const std::string_view lead = line.substr(0, position);
    if (lead.ends_with('\'') || lead.ends_with('`') || lead.ends_with("\\n"))
        return true;
    const std::string_view rest = line.substr(position);
    const bool opensSingle = (contains(lead, " '") || contains(lead, "('")) && std::ranges::count(lead, '\'') % 2 == 1;
    return (std::ranges::count(lead, '"') % 2 == 1 && contains(rest, "\"")) || (opensSingle && contains(rest, "'"));
}

} // namespace flakescope
