#include "trials/Spawn.h"

#include "text/Strings.h"
#include "trials/Descriptor.h"
#include "trials/stacks/Runtimes.h"
#include "trials/stacks/Tracer.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace flakescope {
namespace {

std::vector<std::string> filesNamed(const std::string& program) {
    if (program.empty() || contains(program, "/"))
        return {program};
    std::vector<std::string> files;
    const char* const path = std::getenv("PATH");
    for (const std::string_view folder : split(path ? path : "/bin:/usr/bin", ':'))
        files.push_back(std::string(folder.empty() ? "." : folder) + '/' + program);
    return files;
}

/// A binary for another machine must not be read as a script, as execvp() would.
bool isText(const std::string& file) {
    std::array<char, 128> start{};
    const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    const ssize_t size = ::read(opened.number(), start.data(), start.size());
    return size >= 0 && firstLine({start.data(), static_cast<size_t>(size)}).find('\0') == std::string::npos;
}

/// Returns only with an errno.
int execute(const std::string& file, std::vector<std::string> words) {
    ::execv(file.c_str(), argumentVector(words).data());
    return errno;
}

/// Returns only with an errno.
int become(std::vector<std::string> command, int output) {
    ::setpgid(0, 0);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        ::dup2(output, stream);
        ::fcntl(stream, F_SETFD, 0); // in case it is `output` itself
    }
    ::close(STDIN_FILENO);
    if (::open("/dev/null", O_RDONLY) < 0)
        return errno;
    // The command must not inherit what this process blocks or ignores.
    for (int number = 1; number < NSIG; ++number)
        std::signal(number, SIG_DFL);
    sigset_t none{};
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);

    int reason = ENOENT;
    for (const std::string& file : filesNamed(command[0])) {
        const int error = execute(file, command);
        if (error == ENOEXEC && isText(file)) {
            command[0] = file;
            command.insert(command.begin(), {"/bin/sh", "--"});
            return execute("/bin/sh", command);
        }
        if (error != ENOENT && error != ENOTDIR && error != EACCES)
            return error;
        reason = reason == EACCES ? reason : error;
    }
    return reason;
}

} // namespace

std::vector<char*> argumentVector(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

Spawned spawn(const TrialSpec& spec, int output) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return {.error = errno};
    const Descriptor ownEnd(ends[0]);
    Descriptor childEnd(ends[1]);
    if (spec.takesStacks)
        prepareEnvironmentForRuntimes();
    Spawned spawned{.process = ::fork()};
    if (spawned.process < 0)
        return {.error = errno};
    if (spawned.process == 0) {
        ::close(ownEnd.number());
        int error = 0;
        if (::recv(childEnd.number(), &error, sizeof error, 0) > 0) // which waits for the tracer
            error = become(spec.command, output);
        ::send(childEnd.number(), &error, sizeof error, MSG_NOSIGNAL);
        ::_exit(127);
    }
    childEnd = Descriptor();
    if (spec.takesStacks)
        spawned.tracingError = Tracer::seize(spawned.process);
    ::send(ownEnd.number(), &spawned.error, sizeof spawned.error, MSG_NOSIGNAL);
    if (::recv(ownEnd.number(), &spawned.error, sizeof spawned.error, 0) > 0) // an exec closes the other end
        ::waitpid(spawned.process, nullptr, 0);
    return spawned;
}

} // namespace flakescope
