#include "run/OwnProgram.h"

#include <sys/auxv.h>

namespace flakescope {

std::filesystem::path ownProgram() {
    std::error_code failure;
    std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", failure);
    if (!failure)
        return program;
    // A chroot may have no /proc.
    return std::filesystem::canonical(
        reinterpret_cast<const char*>(::getauxval(AT_EXECFN))); // NOLINT(performance-no-int-to-ptr)
}

std::filesystem::path besideOwnProgram(const std::filesystem::path& relative) {
    return (ownProgram().parent_path() / relative).lexically_normal();
}

} // namespace flakescope
