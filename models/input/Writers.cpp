#include "input/Writers.h"

#include "text/Strings.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <set>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace flakescope {
namespace {

using Folder = std::unique_ptr<DIR, int (*)(DIR*)>;
using FileIds = std::set<std::pair<dev_t, ino_t>>;

void addWrittenBy(const std::string& process, FileIds& files) {
    const Folder links(::opendir(("/proc/" + process + "/fd").c_str()), ::closedir);
    while (const dirent* entry = links ? ::readdir(links.get()) : nullptr) {
        const char* const name = static_cast<const char*>(entry->d_name);
        struct stat status{};
        // The link's own permissions are the mode in which the file was opened.
        if (isDigit(name[0]) && ::fstatat(::dirfd(links.get()), name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            (status.st_mode & S_IWUSR) != 0 && ::fstatat(::dirfd(links.get()), name, &status, 0) == 0)
            files.emplace(status.st_dev, status.st_ino);
    }
}

/// Nothing if there is no /proc.
std::optional<FileIds> filesOpenForWriting() {
    const Folder processes(::opendir("/proc"), ::closedir);
    if (!processes || ::access("/proc/self/fd", R_OK) != 0)
        return std::nullopt;
    FileIds files;
    while (const dirent* entry = ::readdir(processes.get())) {
        if (isDigit(entry->d_name[0]))
            addWrittenBy(static_cast<const char*>(entry->d_name), files);
    }
    return files;
}

bool isOnLocalDisk(const std::string& file) {
    constexpr uint32_t kZfs = 0x2fc12fc1;
    constexpr std::array<uint32_t, 7> kLocal{EXT4_SUPER_MAGIC,
                                             XFS_SUPER_MAGIC,
                                             BTRFS_SUPER_MAGIC,
                                             TMPFS_MAGIC,
                                             OVERLAYFS_SUPER_MAGIC,
                                             F2FS_SUPER_MAGIC,
                                             kZfs};
    struct statfs system{};
    return ::statfs(file.c_str(), &system) == 0 &&
           std::ranges::find(kLocal, static_cast<uint32_t>(system.f_type)) != kLocal.end();
}

} // namespace

std::vector<Writing> findWriters(const std::vector<FoundFile>& files) {
    constexpr time_t kRecentSeconds = 10;
    const std::optional<FileIds> open = filesOpenForWriting();
    const time_t now = std::time(nullptr);
    const uid_t user = ::geteuid();
    std::vector<Writing> states(files.size(), Writing::No);
    for (size_t i = 0; i < files.size(); ++i) {
        struct stat status{};
        if (files[i].isOpenPipe)
            states[i] = Writing::Yes;
        if (files[i].keepAlive || ::stat(files[i].file.c_str(), &status) != 0)
            continue;
        if (open && open->contains({status.st_dev, status.st_ino}))
            states[i] = Writing::Yes;
        else if (std::abs(now - status.st_mtime) < kRecentSeconds &&
                 (!open || status.st_uid != user || !isOnLocalDisk(files[i].file)))
            states[i] = Writing::Perhaps;
    }
    return states;
}

} // namespace flakescope
