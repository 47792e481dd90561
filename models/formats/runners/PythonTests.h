#pragma once

// What pytest and unittest share: finding a test's function in a Python stack.

#include "formats/SessionLog.h"

namespace flakescope {

struct PythonTest {
    std::string file; ///< as the runner would print it
    std::string function;
    bool isUnderUnittest; ///< and not under pytest
};

/// `session` may be null.
std::optional<PythonTest> findPythonTest(const Incident& incident, const SessionLog* session);

} // namespace flakescope
