#pragma once

#include <optional>
#include <string_view>

namespace flakescope::test {

/// Reads what is no log, if the first line says what it is:
///   --- packed results   a history's column `results`
///   --- history          lines of TABLE.COLUMN=VALUE, which damage a small history
///   --- state            a file in an experiment's folder or in its spool for Slurm
///   --- typed            a filter, a date, conditions, options for sbatch, or a command
/// Returns whether a reader accepted the rest; nothing, without such a line. Throws std::logic_error if a result
/// contradicts itself.
std::optional<bool> exerciseOtherInput(std::string_view bytes);

} // namespace flakescope::test
