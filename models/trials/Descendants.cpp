#include "trials/Descendants.h"

#include "text/Strings.h"
#include "trials/Descriptor.h"

#include <array>
#include <fcntl.h>
#include <filesystem>
#include <map>

namespace flakescope {
namespace {

/// Empty if the process has ended since it was listed.
std::optional<Descendant> describeProcess(pid_t process) {
    std::array<char, 256> buffer{};
    const Descriptor file(::open(("/proc/" + std::to_string(process) + "/stat").c_str(), O_RDONLY | O_CLOEXEC));
    const ssize_t size = ::read(file.number(), buffer.data(), buffer.size());
    if (size <= 0)
        return std::nullopt;
    // 4120 (a name) S 4100 4120 3977 ...: the state, the parent, the group and the session
    const auto fields = split(afterLast({buffer.data(), static_cast<size_t>(size)}, ") "), ' ');
    if (fields.size() < 4)
        return std::nullopt;
    const auto idAt = [&](size_t field) { return static_cast<pid_t>(toCount(fields[field])); };
    return Descendant{.process = process, .parent = idAt(1), .group = idAt(2), .isDaemon = idAt(3) != ::getsid(0)};
}

} // namespace

std::vector<Descendant> descendants() {
    std::multimap<pid_t, Descendant> byParent;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error); entry != end(entry); entry.increment(error)) {
        const auto process = static_cast<pid_t>(toCount(entry->path().filename().native()));
        if (const std::optional<Descendant> one = process > 0 ? describeProcess(process) : std::nullopt)
            byParent.emplace(one->parent, *one);
    }
    std::vector<Descendant> found;
    const auto addChildrenOf = [&](pid_t parent) {
        while (const auto child = byParent.extract(parent))
            found.push_back(child.mapped());
    };
    addChildrenOf(::getpid());
    for (size_t next = 0; next < found.size();)
        addChildrenOf(found[next++].process);
    return found;
}

} // namespace flakescope
