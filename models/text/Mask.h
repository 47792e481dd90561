#pragma once

// Masking replaces what varies between two printings of the same message.

#include <cstdint>
#include <string>
#include <string_view>

namespace flakescope {

/// Numbers, addresses and hexadecimal ids become '#': "node07 took -1.5 ms at 0x7f01" is "node# took # ms at #".
/// Runs of spaces become one. The result is valid until `buffer` changes.
std::string_view maskLine(std::string_view line, std::string& buffer);

/// As maskLine(), and also hides directories, quoted values and the contents of lists.
std::string maskMessage(std::string_view message);

} // namespace flakescope
