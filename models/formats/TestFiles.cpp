#include "formats/TestFiles.h"

#include "text/Strings.h"

namespace flakescope {
namespace {

constexpr std::string_view kEndOfFile = ".py::"; // in pytest's node id

} // namespace

std::string_view fileNameOfTest(std::string_view test) {
    return contains(test, kEndOfFile) ? baseName(before(test, "::")) : std::string_view();
}

std::string_view withoutTestFile(std::string_view test) {
    return contains(test, kEndOfFile) ? after(test, kEndOfFile) : test;
}

} // namespace flakescope
