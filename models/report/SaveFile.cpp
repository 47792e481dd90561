#include "report/SaveFile.h"

#include "input/ByteStream.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace flakescope {
namespace {

void writeBeside(const std::string& target, const struct stat* old, std::string_view bytes) {
    const std::string scratch =
        (std::filesystem::path(target).parent_path() / (".flakescope-" + std::to_string(::getpid()) + ".part"))
            .string();
    File file(::open(scratch.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.descriptor() < 0)
        throw InputError::fromSystem("cannot be written");
    try {
        file.append(bytes);
        if (old)
            ::fchmod(file.descriptor(), old->st_mode & 07777);
        if (::fsync(file.descriptor()) != 0 || ::rename(scratch.c_str(), target.c_str()) != 0)
            throw InputError::fromSystem("cannot be written");
    } catch (const InputError&) {
        ::unlink(scratch.c_str());
        throw;
    }
}

} // namespace

std::optional<std::string> saveFile(const std::string& path, std::string_view bytes) {
    try {
        struct stat old{};
        if (::stat(path.c_str(), &old) != 0) {
            writeBeside(path, nullptr, bytes);
            return std::nullopt;
        }
        File existing(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (existing.descriptor() < 0)
            throw InputError::fromSystem("cannot be written");
        std::error_code error;
        const std::string real = std::filesystem::canonical(path, error); // a link stays a link
        if (S_ISREG(old.st_mode) && !error)
            writeBeside(real, &old, bytes);
        else // a device or a pipe
            existing.append(bytes);
        return std::nullopt;
    } catch (const InputError& error) {
        return path + ": " + error.what();
    }
}

} // namespace flakescope
