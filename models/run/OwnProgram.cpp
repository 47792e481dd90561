#include "run/OwnProgram.h"

#include <cerrno>
#include <sys/auxv.h>

namespace flakescope {

std::filesystem::path ownProgram() {
    // Started by naming a loader, as in the portable bundle, the process is that loader. The program is then argv[0].
    if (::getauxval(AT_BASE) == 0 && program_invocation_name[0] == '/')
        return std::filesystem::canonical(program_invocation_name);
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
