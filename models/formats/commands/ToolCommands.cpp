#include "formats/commands/ToolCommands.h"

#include "formats/Profile.h"

namespace flakescope {

const ToolCommands* commandsOf(std::string_view runner) {
    const auto tool = std::ranges::find(allProfiles(), runner, &Profile::runner);
    return tool == allProfiles().end() ? nullptr : tool->commands;
}

bool isRunnerVariable(std::string_view name) {
    return std::ranges::any_of(allProfiles(), [&](const Profile& tool) {
        const std::string_view prefix = tool.commands ? tool.commands->variablePrefix : "";
        return !prefix.empty() && name.starts_with(prefix);
    });
}

} // namespace flakescope
