#pragma once

#include <string>
#include <string_view>

namespace flakescope {

/// Whether `text` holds an ESC, a NUL or a no-break space.
bool hasEscapes(std::string_view text);

/// `text`, with all its lines, but without colour codes and other terminal sequences, the notes and times that are
/// hidden in such sequences, and NULs. No-break spaces, which copying from a web page brings, become plain ones. The
/// result points into `buffer`.
std::string_view stripEscapes(std::string_view text, std::string& buffer);

} // namespace flakescope
