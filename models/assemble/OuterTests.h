#pragma once

// The part of the merging that holds what an outer runner says of a test against what the test's own output says.

#include "assemble/Merge.h"
#include "assemble/Moment.h"

#include <span>

namespace flakescope {

/// `inner` are the sessions in `output`. Inner tests, where the log shows them, replace their outer one.
void mergeOuterTest(const OuterTestEnded& test, const Output& output, std::span<const SessionId> inner,
                    const Moment& now, Merged& merged);

} // namespace flakescope
