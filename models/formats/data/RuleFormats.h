#pragma once

// The formats that are data: those in resources/formats, and the user's.

#include "formats/Format.h"
#include "formats/data/RuleList.h"

namespace flakescope {

/// For a line that tells of a crash, a timeout or an exit status, with the text and frames that follow it.
std::unique_ptr<Format> makeNoticeFormat(EventWriter& events, const RuleList& rules);
/// For a line that may say why a command failed.
std::unique_ptr<Format> makeErrorFormat(EventWriter& events, const RuleList& rules);
std::unique_ptr<Format> makeMarkFormat(EventWriter& events, const RuleList& rules);
std::unique_ptr<Format> makeFacetFormat(EventWriter& events, const RuleList& rules);
std::unique_ptr<Format> makeTestFormat(EventWriter& events, const RuleList& rules);

} // namespace flakescope
