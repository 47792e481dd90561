#include "formats/commands/ToolCommands.h"

#include <array>

namespace flakescope {
namespace {

struct KnownTool {
    std::string_view runner;
    const ToolCommands& (*commands)();
};

constexpr std::array<KnownTool, 5> kKnownTools{{{"Catch2", catch2Commands},
                                                {"GoogleTest", googleTestCommands},
                                                {"go test", goTestCommands},
                                                {"pytest", pytestCommands},
                                                {"Surefire", surefireCommands}}};

} // namespace

const ToolCommands* commandsOf(std::string_view runner) {
    const auto* const tool = std::ranges::find(kKnownTools, runner, &KnownTool::runner);
    return tool == kKnownTools.end() ? nullptr : &tool->commands();
}

bool isRunnerVariable(std::string_view name) {
    return std::ranges::any_of(kKnownTools, [&](const KnownTool& tool) {
        const std::string_view prefix = tool.commands().variablePrefix;
        return !prefix.empty() && name.starts_with(prefix);
    });
}

} // namespace flakescope
