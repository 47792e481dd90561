// The versions of Python packages, as facets: what pip installed, pip list, and pip freeze.

#include "formats/Format.h"

#include <algorithm>

namespace flakescope {
namespace {

const Pattern kListHeader(R"(^Package +Version(?: +[A-Z][\w ]*)?$)");
const Pattern kListRow(R"(^([A-Za-z0-9][\w.-]*) +(\d[\w.+!-]*)(?: +(?:\d+|\S*[/\\].*))?$)");
const Pattern kFreezeCommand(R"(\bpip[\d.]* (?:freeze|list .*--format[= ]freeze))");
const Pattern kFreezeRow(R"(^([A-Za-z0-9][\w.-]*)===?(\d[\w.+!-]*)$)");
const Pattern kInstalled(R"(^([A-Za-z0-9][\w.-]*)-(\d[\w.+!]*)$)");
const Pattern kSeparators(R"([-_.]+)");

std::string facetName(std::string_view package) {
    constexpr std::array<std::string_view, 6> kTaken{facets::kHost, facets::kSeed, "gpu", "driver", "cuda", "python"};
    const std::string name = kSeparators.replaceAll(lowercase(package), "-");
    return std::ranges::find(kTaken, name) == kTaken.end() ? name : "pip-" + name;
}

class Pip final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        std::string_view text = trimLeft(line.text);
        if (m_rows) {
            if (const Match row = m_rows->match(text)) {
                report(row, Trust::Listed);
                m_misses = 0;
                return Claim::More;
            }
            const bool isPart =
                text.starts_with("--") || text.starts_with("-e ") || text.starts_with('#') || contains(text, " @ ");
            constexpr int kPatience = 3; // pip's warnings, or the script that a CI system echoes
            if (!isPart && (++m_misses > kPatience || text.starts_with("+ ")))
                m_rows = nullptr;
        }
        if (text.starts_with("Package ") && contains(text, " Version") && kListHeader.matches(text)) {
            expect(kListRow);
        } else if ((contains(text, " freeze") || contains(text, "=freeze")) && kFreezeCommand.matches(text)) {
            expect(kFreezeRow);
        } else if (contains(text, "build dependencies") || contains(text, "backend dependencies")) {
            // A paste can lose the indent that marks the throwaway environment in which a package is built.
            m_inBuildEnvironment = text.starts_with("Running command ");
        } else if (skipPrefix(text, "Successfully installed ") && !std::exchange(m_inBuildEnvironment, false) &&
                   indentOf(line.text) == 0) {
            for (const std::string_view word : split(text, ' '))
                report(kInstalled.match(word), Trust::Installed);
        }
        return m_rows ? Claim::Watching : Claim::NotMine;
    }

private:
    void expect(const Pattern& rows) {
        m_rows = &rows;
        m_misses = 0;
    }

    void report(const Match& package, Trust trust) {
        if (!package)
            return;
        events().recognise("pip");
        events().reportFacet(facetName(package[1]), package[2], trust);
    }

    const Pattern* m_rows = nullptr;
    int m_misses = 0;
    bool m_inBuildEnvironment = false;
};

} // namespace

Profile pipProfile() {
    return profileOf<Pip>(Stage::Environment, {"Successfully installed ", " Version", " freeze", "=freeze",
                                               "build dependencies", "backend dependencies"});
}

} // namespace flakescope
