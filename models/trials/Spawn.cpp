#include "trials/Spawn.h"

#include "text/Strings.h"
#include "trials/Descriptor.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <spawn.h>

namespace flakescope {
namespace {

Spawned spawnProgram(std::vector<std::string>& command, int output) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // The command must not inherit what this process blocks or ignores.
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    sigset_t signals{};
    ::sigemptyset(&signals);
    ::posix_spawnattr_setsigmask(&attributes, &signals);
    ::sigfillset(&signals);
    ::posix_spawnattr_setsigdefault(&attributes, &signals);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    Spawned spawned;
    spawned.error = ::posix_spawnp(&spawned.process, arguments[0], &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    return spawned;
}

/// The file that `program` names, if it is text. A binary for another machine must not be read as a script.
std::optional<std::string> scriptNamed(const std::string& program) {
    std::vector<std::string> files;
    if (contains(program, "/")) {
        files.push_back(program);
    } else if (const char* const path = std::getenv("PATH")) {
        for (const std::string_view folder : split(path, ':'))
            files.push_back(std::string(folder.empty() ? "." : folder) + '/' + program);
    }
    for (const std::string& file : files) {
        if (::access(file.c_str(), X_OK) != 0)
            continue;
        std::array<char, 128> start{};
        const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
        if (const ssize_t size = ::read(opened.number(), start.data(), start.size()); size >= 0) {
            const bool isText = firstLine({start.data(), static_cast<size_t>(size)}).find('\0') == std::string::npos;
            return isText ? std::optional(file) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace

Spawned spawn(std::vector<std::string> command, int output) {
    const Spawned direct = spawnProgram(command, output);
    const std::optional<std::string> script = direct.error == ENOEXEC ? scriptNamed(command[0]) : std::nullopt;
    if (!script)
        return direct;
    command[0] = *script;
    command.insert(command.begin(), {"/bin/sh", "--"});
    return spawnProgram(command, output);
}

} // namespace flakescope
