#include "parse/Dialect.h"

#include <algorithm>

// A dialect is registered by naming the function that describes it. Runners come first: they know which lines only
// quote a crash, and take their part off a line that a crash is glued to. Only the footer of `repeat` goes
// before them, so that no open block swallows it.
#define FLAKESCOPE_DIALECTS(X)                                                                                         \
    X(repeatDialect)                                                                                                   \
    X(ctestDialect)                                                                                                    \
    X(bazelDialect)                                                                                                    \
    X(nextestDialect)                                                                                                  \
    X(pytestDialect)                                                                                                   \
    X(googleTestDialect)                                                                                               \
    X(cargoTestDialect)                                                                                                \
    X(unittestDialect)                                                                                                 \
    X(catch2Dialect)                                                                                                   \
    X(qtTestDialect)                                                                                                   \
    X(goTestDialect)                                                                                                   \
    X(junitConsoleDialect)                                                                                             \
    X(junitPlatformDialect)                                                                                            \
    X(surefireDialect)                                                                                                 \
    X(gradleDialect)                                                                                                   \
    X(teamCityDialect)                                                                                                 \
    X(faulthandlerDialect)                                                                                             \
    X(ucxDialect)                                                                                                      \
    X(sanitizerDialect)                                                                                                \
    X(valgrindDialect)                                                                                                 \
    X(gdbDialect)                                                                                                      \
    X(openMpiDialect)                                                                                                  \
    X(hotSpotDialect)                                                                                                  \
    X(looseStackDialect)                                                                                               \
    X(noticeDialect)                                                                                                   \
    X(exceptionDialect)                                                                                                \
    X(machineDialect)                                                                                                  \
    X(pipDialect)

namespace flakescope {

#define FLAKESCOPE_DECLARE(describe) DialectInfo describe();
FLAKESCOPE_DIALECTS(FLAKESCOPE_DECLARE)

const std::vector<DialectInfo>& allDialects() {
#define FLAKESCOPE_CALL(describe) describe(),
    static const std::vector<DialectInfo> dialects{FLAKESCOPE_DIALECTS(FLAKESCOPE_CALL)};
    return dialects;
}

bool isQuoted(std::string_view line, size_t position) {
    const std::string_view lead = line.substr(0, position);
    if (lead.ends_with('\'') || lead.ends_with('`') || lead.ends_with("\\n"))
        return true;
    const std::string_view rest = line.substr(position);
    const bool opensSingle = (contains(lead, " '") || contains(lead, "('")) && std::ranges::count(lead, '\'') % 2 == 1;
    return (std::ranges::count(lead, '"') % 2 == 1 && contains(rest, "\"")) || (opensSingle && contains(rest, "'"));
}

} // namespace flakescope
