#include "tests/support/Paths.h"

namespace flakescope::test {

std::string sourcePath(const std::string& relative) {
    return FLAKESCOPE_SOURCE_DIR "/" + relative;
}
std::string programPath(const std::string& name) {
    return FLAKESCOPE_BIN_DIR "/" + name;
}
std::string examplePath() {
    return sourcePath("resources/example");
}

} // namespace flakescope::test
