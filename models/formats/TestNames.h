#pragma once

// What a test's name says, and how a stack names its test. The tools' profiles answer.

#include "formats/SessionLog.h"

#include <functional>

namespace flakescope {

/// The name without its parameters: "a.py::t[1]" is "a.py::t", and "ib/md.fork/2" is "md.fork".
std::string testFamily(std::string_view name);
/// The part that tells a test from its neighbours: "a.py::Class::t[1]" is "t[1]".
std::string_view shortTestName(std::string_view name);
/// Whether the test lets a child die on purpose.
bool expectsDeath(std::string_view test);

/// A frame is in a test's own function if its key is one of the test's.
std::array<std::string, 3> keysOfTest(std::string_view test);
std::string_view testKeyOf(const Frame& frame);
/// Whether one of the incident's frames is in the test's own function.
bool stackIsIn(const Incident& incident, std::string_view test);
/// The test that the frames are in, as its runner would name it; empty if they do not say. `session` may be null.
std::string testOfStack(const Incident& incident, const SessionLog* session);

/// The outermost frame that is wanted, of the faulting stacks if they have one.
const Frame* findFrame(const Incident& incident, const std::function<bool(const Frame&)>& isWanted);
bool hasFunction(const Incident& incident, std::string_view name);

} // namespace flakescope
