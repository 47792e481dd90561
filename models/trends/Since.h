#pragma once

#include "run/Time.h"

namespace flakescope {

/// The instant of "2031-05-06", "2031-05-06 07:08" or "2031-05-06T07:08:09+01:00". A time without a zone is on the
/// clock that is `utcOffset` ahead.
std::optional<Time> parseDateOrTime(std::string_view text, std::chrono::minutes utcOffset = {});
/// The same, or that of "24h", "7d" or "2w" before `now`.
std::optional<Time> parseSince(std::string_view text, Time now, std::chrono::minutes utcOffset = {});

} // namespace flakescope
