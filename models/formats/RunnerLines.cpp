#include "formats/RunnerLines.h"

#include "text/Pattern.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

// pytest:      a.py ..F. [ #%]      === FAILURES ===      FAILED a.py::t
// GoogleTest:  [ FAILED ] A.B       go test:  --- FAIL: TestA
const Pattern kRunnersOwn(
    R"(\[ ?#%\]$|^(?:\S+\.py )?[.sxXFE]+$|^[-=_~*!. ]+$|^={3,} .* ={3,}$|^\[ (?:FAILED|RUN|OK|SKIPPED) \]|^(?:--- FAIL|FAIL(?:ED)?\b))");

} // namespace

bool isRunnersOwnLine(std::string_view masked) {
    return kRunnersOwn.matches(masked);
}

// pytest -s lets a test print on the line of its id.
std::string_view outputOnFirstLine(const TestResult& result, std::string_view line) {
    return skipPrefix(line, result.test.text()) ? line : std::string_view();
}

} // namespace flakescope
