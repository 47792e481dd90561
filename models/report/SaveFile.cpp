#include "report/SaveFile.h"

#include "input/ByteStream.h"
#include "text/Strings.h"

#include <glib.h>

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

namespace flakescope {
namespace {

void replaceFile(const std::string& path, mode_t mode, std::string_view bytes) {
    const auto flags = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE);
    GError* error = nullptr;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it
    if (g_file_set_contents_full(path.c_str(), bytes.data(), std::ssize(bytes), flags, static_cast<int>(mode), &error))
        return;
    const std::unique_ptr<GError, void (*)(GError*)> owned(error, g_error_free);
    // The message names the scratch file, and then the cause.
    throw InputError("cannot be written: " + std::string(afterLast(error->message, ": ")));
}

} // namespace

std::optional<std::string> saveFile(const std::string& path, std::string_view bytes) {
    try {
        struct stat old{};
        if (::stat(path.c_str(), &old) != 0) {
            replaceFile(path, 0666, bytes);
            return std::nullopt;
        }
        File existing(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (existing.descriptor() < 0)
            throw InputError::fromSystem("cannot be written");
        std::error_code error;
        const std::string real = std::filesystem::canonical(path, error); // a link stays a link
        if (S_ISREG(old.st_mode) && !error) {
            replaceFile(real, old.st_mode & 07777, bytes);
            ::chmod(real.c_str(), old.st_mode & 07777); // what the umask took off
        } else {                                        // a device or a pipe
            existing.append(bytes);
        }
        return std::nullopt;
    } catch (const InputError& error) {
        return path + ": " + error.what();
    }
}

} // namespace flakescope
