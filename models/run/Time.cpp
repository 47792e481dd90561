#include "run/Time.h"

#include "text/Strings.h"

#include <fmt/core.h>

namespace flakescope {
namespace {

/// -1 unless `count` digits stand at `at`.
int digitsAt(std::string_view text, size_t at, size_t count) {
    if (at + count > text.size())
        return -1;
    int value = 0;
    for (const char c : text.substr(at, count)) {
        if (!isDigit(c))
            return -1;
        value = value * 10 + (c - '0');
    }
    return value;
}

Duration fraction(std::string_view text) {
    if (!skipPrefix(text, ".") && !skipPrefix(text, ","))
        return {};
    const std::string_view digits = takeDigits(text).substr(0, 3);
    int value = digitsAt(digits, 0, digits.size());
    for (size_t i = digits.size(); i < 3; ++i)
        value *= 10;
    return Duration(value);
}

/// From what follows the seconds: ".123Z", "+01:00", " -0800", "+01" or " UTC".
std::optional<std::chrono::minutes> utcOffsetOf(std::string_view text) {
    if (skipPrefix(text, ".") || skipPrefix(text, ","))
        takeDigits(text);
    if (text.starts_with('Z') || text.starts_with(" UTC"))
        return std::chrono::minutes();
    const bool isApart = skipPrefix(text, " ");
    const int sign = skipPrefix(text, "+") ? 1 : skipPrefix(text, "-") ? -1 : 0;
    const int hours = digitsAt(text, 0, 2);
    const int minutes = digitsAt(text, text.size() > 2 && text[2] == ':' ? 3 : 2, 2);
    if (sign == 0 || hours < 0 || hours > 14 || minutes > 59 || (isApart && minutes < 0))
        return std::nullopt;
    return std::chrono::minutes(sign * (hours * 60 + std::max(minutes, 0)));
}

} // namespace

std::optional<Time> makeTime(int year, int month, int day, int hour, int minute, int second) {
    using namespace std::chrono;
    if (year < 1970 || year > 2200 || month < 1 || month > 12 || day < 1 || day > 31 || hour < 0 || hour > 23 ||
        minute < 0 || minute > 59 || second < 0 || second > 60)
        return std::nullopt;
    const year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok())
        return std::nullopt;
    return sys_days(date) + hours(hour) + minutes(minute) + seconds(second);
}

// It runs for every test of a log with times.
[[gnu::flatten]] std::optional<Duration> parseClock(std::string_view text) {
    const int hour = digitsAt(text, 0, 2);
    const int minute = digitsAt(text, 3, 2);
    const int second = digitsAt(text, 6, 2);
    if (hour < 0 || minute < 0 || second < 0 || text[2] != ':' || text[5] != ':')
        return std::nullopt;
    return std::chrono::seconds((hour * 60 + minute) * 60 + second) + fraction(text.substr(8));
}

std::optional<Timestamp> parseIsoTime(std::string_view text) {
    if (text.size() < 19 || text[4] != '-' || text[7] != '-')
        return std::nullopt;
    const auto day = makeTime(digitsAt(text, 0, 4), digitsAt(text, 5, 2), digitsAt(text, 8, 2), 0, 0, 0);
    const auto clock = parseClock(text.substr(11));
    if (!day || !clock)
        return std::nullopt;
    return Timestamp{*day + *clock, utcOffsetOf(text.substr(19))};
}

std::optional<Duration> parseSeconds(std::string_view text) {
    const std::string_view whole = takeDigits(text);
    if (whole.empty() || whole.size() > 9)
        return std::nullopt;
    return std::chrono::seconds(toCount(whole)) + fraction(text);
}

std::string isoText(Time time) {
    using namespace std::chrono;
    const auto day = floor<days>(time);
    const year_month_day date(day);
    const hh_mm_ss clock(floor<seconds>(time - day));
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                       clock.minutes().count(), clock.seconds().count());
}

std::string readableText(Time time) {
    return replaceAll(isoText(time), "T", " ");
}

std::string offsetText(std::chrono::minutes utcOffset) {
    const auto minutes = std::chrono::abs(utcOffset).count();
    return fmt::format("{}{:02}:{:02}", utcOffset.count() < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

std::string readableText(const Timestamp& time) {
    return readableText(time.clock) + (time.utcOffset ? ' ' + offsetText(*time.utcOffset) : "");
}

std::string readableText(Duration duration) {
    const int64_t millis = duration.count();
    if (millis < 1000)
        return fmt::format("{} ms", millis);
    if (millis < 60'000)
        return fmt::format("{:.1f} s", static_cast<double>(millis) / 1000);
    if (millis < 3'600'000)
        return fmt::format("{} min {} s", millis / 60'000, millis / 1000 % 60);
    return fmt::format("{} h {} min", millis / 3'600'000, millis / 60'000 % 60);
}

} // namespace flakescope
