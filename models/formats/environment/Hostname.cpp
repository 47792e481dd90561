// The host's name, as the answer to a `hostname` that a shell echoed.

#include "formats/Format.h"

#include <utility>

namespace flakescope {
namespace {

const Pattern kHostName(R"(^[A-Za-z0-9][\w.-]*$)");

class Hostname final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        if (std::exchange(m_awaitsHost, false) && kHostName.matches(line.text))
            events().reportFacet(facets::kHost, line.text, Trust::Stated);
        std::string_view options = line.text;
        m_awaitsHost = (skipPrefix(options, "+ hostname") || skipPrefix(options, "$ hostname")) &&
                       (options.empty() || options == " -s" || options == " -f");
        return m_awaitsHost ? Claim::More : Claim::NotMine;
    }

private:
    bool m_awaitsHost = false;
};

} // namespace

Profile hostnameProfile() {
    return profileOf<Hostname>(Stage::Environment, {"+ hostname", "$ hostname"});
}

} // namespace flakescope
