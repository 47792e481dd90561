#include "trials/slurm/SlurmCall.h"

#include "text/Strings.h"
#include "trials/Descriptor.h"
#include "trials/Spawn.h"
#include "trials/TrialError.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace flakescope {
namespace {

std::vector<char*> environmentForSlurm() {
    constexpr std::array<std::string_view, 4> kLeftOut{"SQUEUE_", "SCANCEL_", "SBATCH_WAIT=", "SBATCH_CLUSTERS="};
    std::vector<char*> kept;
    for (char** variable = environ; *variable; ++variable) {
        if (std::ranges::none_of(kLeftOut, [&](auto start) { return std::string_view(*variable).starts_with(start); }))
            kept.push_back(*variable);
    }
    kept.push_back(nullptr);
    return kept;
}

std::string allWrittenTo(const Descriptor& file) {
    std::string text(static_cast<size_t>(std::max<off_t>(::lseek(file.number(), 0, SEEK_END), 0)), '\0');
    text.resize(static_cast<size_t>(std::max<ssize_t>(::pread(file.number(), text.data(), text.size(), 0), 0)));
    return std::string(trim(text));
}

} // namespace

pid_t startSlurmCommand(std::vector<std::string> words, int input, int output, int errors) {
    const std::vector<char*> arguments = argumentVector(words);

    posix_spawn_file_actions_t streams{};
    ::posix_spawn_file_actions_init(&streams);
    for (const auto& [from, to] : {std::pair(input, STDIN_FILENO), {output, STDOUT_FILENO}, {errors, STDERR_FILENO}}) {
        if (from < 0)
            ::posix_spawn_file_actions_addopen(&streams, to, "/dev/null", O_RDWR, 0);
        else
            ::posix_spawn_file_actions_adddup2(&streams, from, to);
    }
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    sigset_t none{};
    ::sigemptyset(&none);
    ::posix_spawnattr_setsigmask(&attributes, &none);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    std::signal(SIGCHLD, SIG_DFL); // if it is ignored, the exit status is lost
    pid_t process = 0;
    const int error =
        ::posix_spawnp(&process, arguments[0], &streams, &attributes, arguments.data(), environmentForSlurm().data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&streams);
    if (error != 0)
        throw TrialError::fromSystem("--slurm needs " + words[0] + ", which cannot be started", error);
    return process;
}

SlurmAnswer askSlurm(const std::vector<std::string>& words, const std::function<bool()>& givesUp, int input) {
    const Descriptor output(::memfd_create("output", MFD_CLOEXEC));
    const Descriptor errors(::memfd_create("errors", MFD_CLOEXEC));
    if (output.number() < 0 || errors.number() < 0)
        throw TrialError::fromSystem(words[0] + " cannot be started");
    const pid_t process = startSlurmCommand(words, input, output.number(), errors.number());
    int status = -1;
    while (::waitpid(process, &status, WNOHANG) == 0) {
        if (givesUp())
            ::kill(-process, SIGKILL);
        constexpr int kLookMillis = 10;
        ::poll(nullptr, 0, kLookMillis);
    }
    SlurmAnswer answer{status == 0, allWrittenTo(output), allWrittenTo(errors)};
    if (!answer.isOk && answer.complaint.empty())
        answer.complaint = words[0] + " gave no answer";
    return answer;
}

} // namespace flakescope
