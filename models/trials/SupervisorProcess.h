#pragma once

#include <string>
#include <vector>

namespace flakescope {

/// The whole life of the process that a Supervisor forks. On `connection` it sends a Spawned, then takes
/// SupervisorOrders, sends the command's wait status when that ends, and exits once the trial has no process left.
/// Other threads may have held locks at the fork, so it uses only system calls and the allocator, which fork() resets.
[[noreturn]] void runSupervisorProcess(const std::vector<std::string>& command, int output, int connection) noexcept;

} // namespace flakescope
