#pragma once

#include "input/Line.h"

#include <string>

namespace flakescope {

/// What every event of `go test -json` that carries output has in it.
constexpr std::string_view kGoOutputEvent = R"("Action":"output")";

/// If the line is an event of `go test -json`, makes it the output that the event carries, which may be none, with the
/// package as its stream. The text then points into `buffer`.
bool unwrapGoEvent(Line& line, std::string& buffer);

} // namespace flakescope
