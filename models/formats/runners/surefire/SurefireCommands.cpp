#include "formats/runners/surefire/SurefireCommands.h"

#include "formats/commands/Programs.h"

namespace flakescope {
namespace {

bool isStartedBy(const ShellCommand& command, const LoggedSession& /*session*/) {
    return programName(command) == "mvn" || programName(command) == "mvnw";
}

std::optional<ShellCommand> withSeed(ShellCommand command, const LoggedSession& session, const std::string& seed) {
    // Without the option, the run's seed may be one that a test printed.
    if (!isStartedBy(command, session) || !session.isFirst || !command.hasWordStarting("-Dsurefire.runOrder=random"))
        return std::nullopt;
    command.removeOption("-Dsurefire.runOrder.random.seed");
    command.add("-Dsurefire.runOrder.random.seed=" + seed);
    return command;
}

} // namespace

const ToolCommands& surefireCommands() {
    static constexpr ToolCommands kCommands{{}, isStartedBy, withSeed};
    return kCommands;
}

} // namespace flakescope
