#include "formats/reporters/Notice.h"

#include "text/Strings.h"

namespace flakescope {
namespace {

Notice death(std::string_view reporter, Witness witness, std::vector<std::string_view> triggers, std::string pattern,
             std::optional<Signal> signal = std::nullopt, Proof proof = Proof::Firm) {
    return {
        reporter, std::move(triggers), Pattern(std::move(pattern)), Meaning::Death, witness, signal, Sequel::Nothing,
        proof};
}

Notice says(Meaning meaning, std::string_view reporter, std::vector<std::string_view> triggers, std::string pattern) {
    return {reporter, std::move(triggers), Pattern(std::move(pattern)), meaning};
}

std::vector<Notice> shellNotices() {
    const std::vector<std::string_view> words = signalDescriptions();
    std::vector<std::string> quoted;
    quoted.reserve(words.size());
    for (const std::string_view word : words)
        quoted.push_back(Pattern::quote(word));
    // macOS adds ": 11"; "(core dumped)" may be translated.
    const std::string signal = "(?P<signal>" + join(quoted, "|") + R"()(?:: \d+)?(?: *\([^()]*\))*)";
    const std::string command = R"((?: +\|? ?(?P<command>\S.*))?$)";
    return {
        // run.sh: line 60: 5457 Segmentation fault (core dumped) python -m pytest
        death("shell", Witness::Parent, words, R"([^\s:]+ ?: \S+ \d+ ?(?::|：) +(?P<pid>\d+) )" + signal + command),
        // the further members of a pipeline, and a background job
        death("shell", Witness::Parent, words, R"(^(?: +(?P<pid>\d+) )" + signal + R"( +\| (?P<command>.*)$))"),
        death("shell", Witness::Parent, words, R"(^(?:\[\d+\] *[+-]? +(?:(?P<pid>\d+) )?|zsh: ))" + signal + command),
        death(
            "shell", Witness::Parent, {" abort ", " killed "},
            R"(^(?:\[\d+\] *[+-]? +(?P<pid>\d+) |zsh: )(?P<signal>abort|killed)(?: \(core dumped\))?  +(?P<command>.*)$)"),
        // fish: Job 1, './a' terminated by signal SIGSEGV (Address boundary error)        GNU time, xargs
        death("shell: fish", Witness::Parent, {"terminated by signal "},
              R"((?:^fish: .*|^Command|^xargs: .*) terminated by signal (?P<signal>\w+))"),
        // make[1]: *** [Makefile:2: test] Segmentation fault (core dumped)
        death("make", Witness::Parent, words, R"(\w*make(?:\[\d+\])? ?: \*\*\* \[.*\] )" + signal + "$"),
        death("make", Witness::Parent, {" (ignored)"}, R"(\w*make(?:\[\d+\])? ?: \[.*\] )" + signal + "$"),
        //     1: "Abnormal exit with child return code: Subprocess aborted"
        death(
            "CMake", Witness::Parent, {"Abnormal exit with child"},
            R"re(^ *\d+: "Abnormal exit with child return code: (?:Subprocess )?(?P<signal>abort|killed|[A-Z][a-z -]+))re"),
        // subprocess.CalledProcessError: Command '['./a']' died with <Signals.SIGSEGV: 11>.
        death(
            "Python subprocess", Witness::Parent, {" died with <Signals."},
            R"(^subprocess\.CalledProcessError: Command .* died with <Signals\.(?P<signal>SIG(?:SEGV|ABRT|BUS|FPE|ILL|KILL)):)",
            std::nullopt, Proof::Wording),
        // dash and interactive shells print the description alone; newer bash adds the command.
        death("shell", Witness::Parent, words, "^" + signal + R"((?:   +(?P<command>\S.*))?$)", std::nullopt,
              Proof::Wording),
        death(
            "shell", Witness::Parent, {"(core dumped)"},
            R"((?P<signal>Segmentation fault|Aborted|Bus error|Floating point exception|Illegal instruction) *\(core dumped\)$)",
            std::nullopt, Proof::Wording),
    };
}

std::vector<Notice> launcherNotices() {
    return {
        // mpirun noticed that process rank 1 with PID 0 on node node1 exited on signal 6 (Aborted).     That PID can be
        // 0.
        death(
            "mpirun", Witness::Launcher, {" noticed that process rank"},
            R"(\w+ noticed that process rank \d+ with PID \d+ on node (?P<host>\S+) exited on(?: signal (?P<signal>\d+))?)"),
        says(Meaning::Failure, "mpirun", {"MPI_ABORT was invoked", "exited with non-zero status, thus"},
             R"(^MPI_ABORT was invoked on rank|^\w+ detected that one or more processes exited with non-zero status)"),
        says(Meaning::Timeout, "mpirun", {"time limit for job execution"},
             "^The user-provided time limit for job execution has been reached"),
        // =   EXIT CODE: 139        =   KILLED BY SIGNAL: 9 (Killed)
        says(Meaning::Exit, "MPICH", {"EXIT CODE: "}, R"(^= +EXIT CODE: (?P<code>\d+))"),
        death("MPICH", Witness::ExitCode, {"KILLED BY SIGNAL: ", "EXIT STRING: "},
              R"((?:KILLED BY SIGNAL: |EXIT STRING: .*\(signal )(?P<signal>\d+))"),
        // srun: error: node1: tasks 0-3: Aborted (core dumped)
        says(Meaning::Exit, "Slurm", {"srun: error: "},
             R"(srun: error: \S+: tasks? [\d,-]+: Exited with exit code (?P<code>\d+))"),
        death("Slurm", Witness::Launcher, {"srun: error: "},
              R"(srun: error: (?P<host>\S+): tasks? (?P<ranks>[\d,-]+): (?P<signal>[A-Z][a-z].*))"),
        says(Meaning::Timeout, "Slurm", {"DUE TO TIME LIMIT"},
             R"(\*\*\* (?:STEP|JOB) \S+ ON \S+ CANCELLED AT \S+ DUE TO TIME LIMIT)"),
        says(Meaning::Stop, "Slurm", {" CANCELLED AT "}, R"(\*\*\* (?:STEP|JOB) \S+ ON \S+ CANCELLED AT )"),
        // Detected 1 oom-kill event(s) in StepId=7.0        Out of memory: Killed process 41 (python)
        death(
            "OOM killer", Witness::ExitCode, {"oom-kill event", "oom_kill event", "ut of memory: Kill", "OOMKilled"},
            R"((?P<cause>Detected \d+ oom[-_]kill event|[Oo]ut of memory: Kill(?:ed)? process|(?:Reason: +|reason: |\()OOMKilled))",
            Signal::Kill),
        // failed (exitcode: -11) local_rank: 0 (pid: 41) of binary: python        exitcode  : -6 (pid: 41)
        death("torchrun", Witness::Launcher, {"(exitcode: -", "exitcode  : -", "exitcode : -"},
              R"(exitcode *: -(?P<signal>\d+)\)? (?:local_rank: \d+ )?\(pid: (?P<pid>\d+)\))"),
        says(Meaning::Exit, "torchrun", {"failed (exitcode: "}, R"(failed \(exitcode: (?P<code>\d+)\) local_rank)"),
    };
}

std::vector<Notice> timeoutNotices() {
    return {
        says(Meaning::Timeout, "timeout", {"timeout: sending signal"}, R"(timeout: sending signal \w+ to command.*)"),
        says(Meaning::Timeout, "pytest-timeout", {"+ Timeout +"}, R"(\+{3,} Timeout \+{3,})"),
        says(Meaning::Timeout, "Jenkins", {"due to timeout", "Build timed out"},
             R"(^(?:Cancelling nested steps due to timeout|Build timed out \(after))"),
        says(Meaning::Timeout, "GitLab", {"execution took longer than"}, R"(Job failed.*execution took longer than.*)"),
        says(Meaning::Timeout, "GitHub Actions", {"exceeded the maximum execution time", "' has timed out after"},
             R"(The (?:job.* has exceeded the maximum execution time|action '.*' has timed out after).*)"),
        says(Meaning::Timeout, "Azure Pipelines", {"ran longer than the maximum time", "The task has timed out"},
             R"(##\[error\](?:The job .* ran longer than the maximum time|The task has timed out).*)"),
        says(Meaning::Timeout, "Travis CI", {"No output has been received in", "exceeded the maximum time limit"},
             R"(^(?:No output has been received in the last|The job exceeded the maximum time limit).*)"),
        says(Meaning::Stop, "Jenkins", {"Sending interrupt signal to process", "Finished: ABORTED"},
             R"(Sending interrupt signal to process$|^Finished: ABORTED$)"),
        says(Meaning::Stop, "GitHub Actions", {"peration was canceled"},
             R"(^(?:##\[error\]|Error: )The [Oo]peration was canceled\.)"),
    };
}

std::vector<Notice> exitNotices() {
    const std::string code = R"((?P<code>0x[0-9a-fA-F]{8}|-?\d+))";
    return {
        says(Meaning::Exit, "shell", {"+ exit "}, R"(\+ exit )" + code + "$"),
        says(Meaning::Exit, "make", {"*** ["},
             R"(\w*make(?:\[\d+\])? ?: \*\*\* \[.*\] (?:Error|Fehler|Erreur|Errore|Erro|Ошибка|错误|エラー) )" + code +
                 "$"),
        says(Meaning::Exit, "Jenkins", {"script returned exit code"}, "script returned exit code " + code),
        says(Meaning::Exit, "GitHub Actions", {"Process completed with exit code"},
             "Process completed with exit code " + code),
        says(Meaning::Exit, "Azure Pipelines", {"exited with code '"},
             R"((?:Bash|Cmd\.exe|PowerShell) exited with code ')" + code),
        says(Meaning::Exit, "GitLab", {"Job failed: "},
             "ERROR: Job failed: (?:command terminated with )?exit (?:code|status) " + code),
        says(Meaning::Exit, "Buildkite", {"The command exited with status"}, "The command exited with status " + code),
        says(Meaning::Exit, "TeamCity", {"Process exited with code"}, R"(^\s*Process exited with code )" + code),
        says(Meaning::Exit, "Travis CI", {"\" exited with "}, R"(^The command ".*" exited with )" + code),
        says(Meaning::Exit, "BuildKit", {"did not complete successfully"},
             R"(ERROR: .*did not complete successfully: exit code: )" + code),
        says(Meaning::Exit, "docker compose", {" exited with code "},
             R"(^[\w.]+(?:[-_][\w.]+)+ exited with code )" + code + "$"),
        says(Meaning::Exit, "tox", {": exit ", "InvocationError for"},
             R"(^(?:[\w.-]+: exit |ERROR: InvocationError for .*exited with code ))" + code +
                 R"((?: \([\d.]+ seconds\)|.*\)$))"),
        says(
            Meaning::Exit, "exit status", {"xit status", "xit code", "xited with"},
            R"(^(?:[Ee]xit (?:status|code):? |(?:Command|Process|Program) exited with (?:non-zero |exit )?(?:status|code):? ))" +
                code + R"(\.?$)"),
        // It gives up before its session begins.
        says(Meaning::Failure, "pytest", {"while loading conftest", "ERROR: usage: "},
             R"(^(?:ImportError while loading conftest '|ERROR: usage: \S+ \[options\] \[file_or_dir\]))"),
        says(Meaning::Success, "Jenkins", {"Finished: SUCCESS"}, "^Finished: SUCCESS$"),
        says(Meaning::Failure, "Jenkins", {"Finished: FAILURE"}, "^Finished: FAILURE$"),
        says(Meaning::Success, "GitLab", {"Job succeeded"}, "^Job succeeded$"),
    };
}

} // namespace

std::vector<Notice> obituaries() {
    std::vector<Notice> all;
    for (const auto table : {launcherNotices, timeoutNotices, shellNotices, exitNotices})
        std::ranges::move(table(), std::back_inserter(all));
    return all;
}

} // namespace flakescope
