#pragma once

#include <string>
#include <vector>

namespace flakescope::test {

/// `filter` is "gzip", "xz", "zstd" or "bzip2".
std::string compressed(const char* filter, const std::string& bytes);
/// `format` is "zip", "ustar", "gnutar" or "pax"; `members` are names and their bytes.
std::string archived(const char* format, const std::vector<std::pair<std::string, std::string>>& members);

} // namespace flakescope::test
