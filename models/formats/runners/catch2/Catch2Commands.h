#pragma once

#include "formats/commands/ToolCommands.h"

namespace flakescope {

const ToolCommands& catch2Commands();

} // namespace flakescope
