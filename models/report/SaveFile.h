#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flakescope {

/// Writes the whole file or nothing: if it fails, a file that was there is as it was. Returns a message that names
/// the file and the cause.
[[nodiscard]] std::optional<std::string> saveFile(const std::string& path, std::string_view bytes);

} // namespace flakescope
