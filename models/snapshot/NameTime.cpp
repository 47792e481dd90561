#include "snapshot/NameTime.h"

#include "text/Pattern.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

// 2026-01-23+153614    20260123T153614    2026_01_23-15.36.14    2026-01-23_1536    2026-01-23
const Pattern kTime(
    R"((?:^|\D)((20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?:([-_+T .]?)([0-2]\d)[-_:.h]?([0-5]\d)(?:[-_:.m]?([0-5]\d))?)?)(?:\D|$))");
// Z    _UTC    +0100    -08:00    +05_30
const Pattern kZone(R"(^(Z|[-_ ]?UTC|([-+])(0\d|1[0-4])[:_]?(00|30|45))(?:[^\dA-Za-z]|$))");

} // namespace

std::optional<Timestamp> takeTime(std::string& path) {
    const Match match = contains(path, "20") ? kTime.match(path) : Match();
    const auto part = [&](size_t group) { return static_cast<int>(toCount(match[group])); };
    const std::optional<Time> clock =
        match ? makeTime(part(2), part(3), part(4), part(6), part(7), part(8)) : std::nullopt;
    if (!clock)
        return std::nullopt;
    Timestamp time{*clock};
    const auto start = static_cast<size_t>(match[1].data() - path.data());
    size_t size = match[1].size();
    const std::string_view rest = std::string_view(path).substr(start + size);
    // After a time that is not written the ISO way, "-0100" is more likely a counter.
    if (const Match zone = match[6].empty() || rest.empty() ? Match() : kZone.match(rest);
        zone && (zone[2] != "-" || match[5] == "T")) {
        const std::chrono::minutes offset(toCount(zone[3]) * 60 + toCount(zone[4]));
        time.utcOffset = zone[2] == "-" ? -offset : offset;
        size += zone[1].size();
    }
    path.erase(start, size);
    return time;
}

} // namespace flakescope
