#pragma once

#include <filesystem>

namespace flakescope {

/// The running program, as a path by which it can be started again. Whatever is installed with it is found from here.
/// Throws std::filesystem::filesystem_error.
std::filesystem::path ownProgram();

/// `relative`, from the folder of ownProgram().
std::filesystem::path besideOwnProgram(const std::filesystem::path& relative);

} // namespace flakescope
