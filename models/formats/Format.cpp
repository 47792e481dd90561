#include "formats/Format.h"

#include <algorithm>

// A format is registered by naming the function that describes it. Runners come first: they know which lines only
// quote a crash, and take their part off a line that a crash is glued to. Only the footer of `repeat` goes
// before them, so that no open block swallows it.
#define FLAKESCOPE_DIALECTS(X)                                                                                         \
    X(repeatFormat)                                                                                                    \
    X(ctestFormat)                                                                                                     \
    X(bazelFormat)                                                                                                     \
    X(nextestFormat)                                                                                                   \
    X(pytestFormat)                                                                                                    \
    X(googleTestFormat)                                                                                                \
    X(cargoTestFormat)                                                                                                 \
    X(unittestFormat)                                                                                                  \
    X(catch2Format)                                                                                                    \
    X(qtTestFormat)                                                                                                    \
    X(goTestFormat)                                                                                                    \
    X(junitConsoleFormat)                                                                                              \
    X(junitPlatformFormat)                                                                                             \
    X(surefireFormat)                                                                                                  \
    X(gradleFormat)                                                                                                    \
    X(teamCityFormat)                                                                                                  \
    X(faulthandlerFormat)                                                                                              \
    X(ucxFormat)                                                                                                       \
    X(sanitizerFormat)                                                                                                 \
    X(valgrindFormat)                                                                                                  \
    X(gdbFormat)                                                                                                       \
    X(openMpiFormat)                                                                                                   \
    X(hotSpotFormat)                                                                                                   \
    X(looseStackFormat)                                                                                                \
    X(noticeFormat)                                                                                                    \
    X(exceptionFormat)                                                                                                 \
    X(machineFormat)                                                                                                   \
    X(pipFormat)

namespace flakescope {

#define FLAKESCOPE_DECLARE(describe) FormatInfo describe();
FLAKESCOPE_DIALECTS(FLAKESCOPE_DECLARE)

const std::vector<FormatInfo>& allFormats() {
#define FLAKESCOPE_CALL(describe) describe(),
    static const std::vector<FormatInfo> formats{FLAKESCOPE_DIALECTS(FLAKESCOPE_CALL)};
    return formats;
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
