#include "formats/commands/Programs.h"

#include "text/Pattern.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

// They start the program that follows their own options, and pass it the rest.
const Pattern kLauncher(
    R"(^(?:env|exec|time|timeout|nice|nohup|stdbuf|taskset|setarch|numactl|sudo|xvfb-run|catchsegv|valgrind|compute-sanitizer|mpirun|mpiexec|srun)$)");
const Pattern kLaunchesByRun(R"(^(?:uv|poetry|pipenv|pdm|hatch|pixi|conda|mamba|micromamba)$)");
// An option, a number, NAME=VALUE, or the name of a signal.
const Pattern kLauncherArgument(R"(^(?:-|\d|\w+=|[A-Z]+$))");
// Their options whose value is a word of its own that could pass for a program.
const Pattern kTakesName(R"(^(?:-[nupo]|--(?:name|user|unset|partition|output|with|extra|group|python|host))$)");

const Pattern kTestStarter(
    R"((?i)^(?:\S*(?:test|check|spec)\S*|g?make|ninja|cmake|meson|bazel(?:isk)?|tox|nox|coverage|python[\d.]*|pypy3?|go|cargo|mvnw?|gradlew?|ant|sbt|java|dotnet|npm|yarn|pnpm|node|just|gdb|lldb|torchrun|(?:ba|da|z)?sh|source|\.|docker (?:run|exec|compose)) )");
const Pattern kInSystemFolder(R"(^/(?:usr|s?bin)/)");
const Pattern kPreparation(
    R"(^(?:git|svn|hg|rm|rmdir|mv|cp|ln|dd|touch|chmod|chown|kill|pkill|killall|tar|unzip|gzip|curl|wget|scp|rsync|apt|apt-get|dnf|yum|apk|brew|pip[\d.]*) |^python[\d.]* -m (?:pip|venv) |^\S+ (?:clean|distclean) $|^(?:uv|poetry|pipenv|conda|mamba|micromamba|npm|docker) (?:pip|sync|install|create|pull|push|login|rm|rmi|system) )");

} // namespace

size_t programPosition(const ShellCommand& command) {
    const std::vector<ShellWord>& words = command.words;
    for (size_t at = 0;;) {
        const std::string_view name = baseName(words[at].text);
        size_t next = at + 1;
        if (kLaunchesByRun.matches(name) && next < words.size() && words[next].text == "run")
            ++next;
        else if (!kLauncher.matches(name))
            return at;
        while (next < words.size() && kLauncherArgument.matches(words[next].text))
            next += name != "time" && kTakesName.matches(words[next].text) ? 2 : 1;
        if (next >= words.size())
            return at;
        at = next;
    }
}

std::string_view programName(const ShellCommand& command) {
    return baseName(command.words[programPosition(command)].text);
}

bool mayRunTests(const ShellCommand& command) {
    std::string text = std::string(programName(command)) + ' ';
    for (size_t at = programPosition(command) + 1; at < command.words.size(); ++at)
        text += command.words[at].text + ' ';
    const std::string& program = command.words[programPosition(command)].text;
    const bool isOwnProgram = contains(program, "/") && !kInSystemFolder.matches(program);
    return (isOwnProgram || kTestStarter.matches(text)) && !kPreparation.matches(text);
}

} // namespace flakescope
