#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace flakescope {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

/// A time as a log wrote it, so that what is shown can be found there. Timestamps compare by their instants.
struct Timestamp {
    Time clock;                                    ///< what the clock on the wall said
    std::optional<std::chrono::minutes> utcOffset; ///< none if the log does not say; it is then taken as UTC

    Time instant() const { return clock - utcOffset.value_or(std::chrono::minutes()); }
    bool operator==(const Timestamp& other) const { return instant() == other.instant(); }
    auto operator<=>(const Timestamp& other) const { return instant() <=> other.instant(); }
};

std::optional<Time> makeTime(int year, int month, int day, int hour, int minute, int second);
/// From the start of "2031-05-06T07:08:09.123+01:00"; a space may stand for the T.
std::optional<Timestamp> parseIsoTime(std::string_view text);
/// From the start of "07:08:09.123", as the time since midnight.
std::optional<Duration> parseClock(std::string_view text);
/// From seconds: "1.25".
std::optional<Duration> parseSeconds(std::string_view text);

/// "2031-05-06T07:08:09".
std::string isoText(Time time);
/// "2031-05-06 07:08:09".
std::string readableText(Time time);
/// "+01:00".
std::string offsetText(std::chrono::minutes utcOffset);
/// "2031-05-06 07:08:09 +01:00", or without the zone if it has none.
std::string readableText(const Timestamp& time);
/// "120 ms", "4.5 s", "3 min 20 s".
std::string readableText(Duration duration);

} // namespace flakescope
