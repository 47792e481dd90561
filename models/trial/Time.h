#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace flakescope {

using Duration = std::chrono::milliseconds;
/// The time as the log wrote it. Zones are dropped, so that what is shown can be found in the log.
using Time = std::chrono::sys_time<Duration>;

std::optional<Time> makeTime(int year, int month, int day, int hour, int minute, int second);
/// From the start of "2031-05-06T07:08:09.123Z"; a space may stand for the T.
std::optional<Time> parseIsoTime(std::string_view text);
/// From the start of "07:08:09.123", as the time since midnight.
std::optional<Duration> parseClock(std::string_view text);
/// From seconds: "1.25".
std::optional<Duration> parseSeconds(std::string_view text);

/// "2031-05-06T07:08:09".
std::string isoText(Time time);
/// "2031-05-06 07:08:09".
std::string readableText(Time time);
/// "120 ms", "4.5 s", "3 min 20 s".
std::string readableText(Duration duration);

} // namespace flakescope
