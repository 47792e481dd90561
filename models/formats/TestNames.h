#pragma once

// How the names of tests nest.

#include <string>
#include <string_view>

namespace flakescope {

/// The name without its parameters: "a.py::t[1]" is "a.py::t", and "ib/md.fork/2" is "md.fork".
std::string testFamily(std::string_view name);
/// The part that tells a test from its neighbours: "a.py::Class::t[1]" is "t[1]".
std::string_view shortTestName(std::string_view name);

} // namespace flakescope
