#pragma once

#include "run/Run.h"

#include <QStringList>

namespace flakescope::test {

enum class LineNumbers { Kept, Dropped };

/// What a run says, a fact to a line, for comparing two readings. Times, which prefixes add, are left out.
QStringList digest(const Run& run, LineNumbers numbers = LineNumbers::Kept);

} // namespace flakescope::test
