#include "trends/Since.h"

#include "text/Pattern.h"
#include "text/Strings.h"

namespace flakescope {

std::optional<Time> parseDateOrTime(std::string_view text, std::chrono::minutes utcOffset) {
    static const Pattern kTime(
        R"(^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d+)?)? ?(Z|[-+](?:0\d|1[0-4]):?[0-5]\d)?)?$)");
    const Match parts = kTime.match(text);
    if (!parts)
        return std::nullopt;
    const std::optional<Timestamp> time = parseIsoTime(std::string(parts[1])
                                                           .append("T")
                                                           .append(parts[2].empty() ? "00:00" : parts[2])
                                                           .append(parts[3].empty() ? ":00" : parts[3])
                                                           .append(parts[4]));
    return time ? std::optional(time->clock - time->utcOffset.value_or(utcOffset)) : std::nullopt;
}

std::optional<Time> parseSince(std::string_view text, Time now, std::chrono::minutes utcOffset) {
    std::string_view unit = text;
    if (const std::string_view digits = takeDigits(unit); !digits.empty() && digits.size() <= 5 && unit.size() == 1) {
        const int64_t hours = unit == "h" ? 1 : unit == "d" ? 24 : unit == "w" ? 7 * 24 : 0;
        return hours == 0 ? std::nullopt : std::optional(now - std::chrono::hours(hours * toCount(digits)));
    }
    return parseDateOrTime(text, utcOffset);
}

} // namespace flakescope
