#pragma once

#include "formats/EventWriter.h"

namespace flakescope {

/// Sets the status, signal and message from what CTest says of a test: in a result line, in the closing list, or in
/// its JUnit XML.
void judgeByCTest(OuterTest& test, std::string_view words);

} // namespace flakescope
