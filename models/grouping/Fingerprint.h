#pragma once

#include "grouping/FrameNames.h"

namespace flakescope {

struct FingerprintFrame {
    std::string name;
    std::string file; ///< the base name, for Python alone, whose functions have no qualified names
    /// The low 12 bits of its address, or 0. Address randomisation leaves them alone, so they mark a build.
    uint16_t buildMark = 0;

    std::string key() const { return file.empty() ? name : name + '@' + file; }
};

/// What is left of an incident once all that varies between two strikes of one bug is gone.
struct Fingerprint {
    IncidentKind kind = IncidentKind::Crash;
    /// The project's innermost frames. The first `depth` count; one more is kept to recognise inlining.
    std::vector<FingerprintFrame> frames;
    size_t depth = 0;
    std::string native;    ///< where `frames` are Python's: the project's innermost native function, if shown
    std::string qualifier; ///< a kind of fault that sets bugs in one function apart
    std::string message;   ///< masked
    std::string family;    ///< of the test, where there are no frames to go by

    /// Equal keys are one group. Ids are made of it, so changing what goes into it changes the ids in users' rules.
    std::string key() const;
    /// The key that a fingerprint with just these frames would have.
    std::string keyWith(const std::vector<FingerprintFrame>& others, std::string_view nativeFunction) const;
    /// For people: "the innermost frames read_cell ← column_total".
    std::string describe() const;
};

Fingerprint fingerprintOf(const Incident& incident, FrameJudge& judge);

/// The stack that a fingerprint is taken from, and that is shown first: the root cause's, else Python's, else the
/// native.
const Stack* principalStack(const Incident& incident);

} // namespace flakescope
