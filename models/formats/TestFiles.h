#pragma once

// Some runners put a test's file into its name, so the name changes when the file is moved.

#include <string_view>

namespace flakescope {

/// "a/b.py::Class::test" gives "b.py". Empty for a name that has no file.
std::string_view fileNameOfTest(std::string_view test);
/// "a/b.py::Class::test" gives "Class::test". A name that has no file stays as it is.
std::string_view withoutTestFile(std::string_view test);

} // namespace flakescope
