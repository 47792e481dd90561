// Facets that describe where and how a trial ran: host, seed, Python, GPU.

#include "formats/Format.h"

#include <algorithm>

namespace flakescope {
namespace {

struct FacetLine {
    std::string_view name;
    std::vector<std::string_view> triggers;
    Pattern pattern; ///< its last group that took part is the value
    Trust trust = Trust::Stated;
};

const std::vector<FacetLine>& facetLines() {
    static const std::vector<FacetLine> all{
        // platform linux -- Python 3.14.8, pytest-9.1.1
        {"python", {"-- Python "}, Pattern(R"(^platform \S+ -- Python (\d[\w.+]*))")},
        {"python", {"Python 3.", "Python 2."}, Pattern(R"(^Python ([23]\.[\w.+]+)$)"), Trust::Hint},
        // pytest-randomly, pytest-random-order, GoogleTest, Catch2, go test -shuffle, CTest, Surefire
        {"seed",
         {"-seed=", "with a seed of ", "Randomness seeded to", "-test.shuffle ", "Test order random seed",
          "random.seed="},
         Pattern(
             R"((?:Using --(?:randomly|random-order)-seed=|with a seed of |^Randomness seeded to: |^-test\.shuffle |^Test order random seed: |-Dsurefire\.runOrder\.random\.seed=)(\w+))")},
        {"seed",
         {"andom seed", "ANDOM_SEED=", "HASHSEED="},
         Pattern(R"((?:[Rr]andom seed(?: is)?[:=]? ?|RANDOM_SEED=|PYTHONHASHSEED=)'?(\d+))"),
         Trust::Hint},
        {"host",
         {"ostname: ", "HOSTNAME=", "Machine name: ", "machine name: "},
         Pattern(R"(^(?:[Hh]ostname: +|HOSTNAME=|(?:Agent m|M)achine name: ')([\w.-]+)'?$)")},
        // Running on node1 in /var/jenkins/workspace/job        Building remotely on node1 (linux) in workspace /w
        {"host",
         {"Running on ", "Building remotely on "},
         Pattern(R"(^(?:Running on|Building remotely on) ([\w.-]+) (?:\(.*\) )?(?:in|via) )"),
         Trust::Hint},
        // uname -a
        {"host", {" SMP "}, Pattern(R"(^Linux ([\w.-]+) \d+\.\d+\S* #)")},
        // | NVIDIA-SMI 999.10.01   Driver Version: 999.10.01   CUDA Version: 12.9 |
        {"driver", {"Driver Version"}, Pattern(R"(Driver Version *: ([\d.]+))")},
        {"cuda", {"CUDA Version"}, Pattern(R"(CUDA Version *: ([\d.]+))")},
        // |   0  NVIDIA X10-80GB   On  | 00000000:01:00.0 Off | 0 |        GPU 0: NVIDIA X10-80GB (UUID: GPU-1)
        {"gpu",
         {" 00000000:", "| 0000:", "(UUID: GPU-"},
         Pattern(R"(^(?:\| +\d+ +(\S.*?) +(?:On|Off|TCC|WDDM) +\| +[0-9A-Fa-f]+:|GPU \d+: (.*) \(UUID))")},
    };
    return all;
}

const Pattern kHostName(R"(^[A-Za-z0-9][\w.-]*$)");

class Machine final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        if (std::exchange(m_awaitsHost, false) && kHostName.matches(line.text))
            assembler().reportFacet("host", line.text, Trust::Stated);
        std::string_view command = line.text;
        if ((skipPrefix(command, "+ hostname") || skipPrefix(command, "$ hostname")) &&
            (command.empty() || command == " -s" || command == " -f")) {
            m_awaitsHost = true;
            return Claim::More;
        }
        for (const FacetLine& facet : facetLines()) {
            if (std::ranges::none_of(facet.triggers,
                                     [&](std::string_view trigger) { return contains(line.text, trigger); }))
                continue;
            const Match match = facet.pattern.match(line.text);
            assembler().reportFacet(facet.name, match[2].empty() ? match[1] : match[2], facet.trust);
            if (match && facet.name == "driver")
                assembler().recognise("nvidia-smi");
            if (match && match[0].starts_with("Using --random")) // each has its own option for the seed
                assembler().recognise(contains(match[0], "randomly") ? "pytest-randomly" : "pytest-random-order");
        }
        return Claim::NotMine;
    }

private:
    bool m_awaitsHost = false;
};

} // namespace

FormatInfo machineFormat() {
    std::vector<std::string_view> triggers{"+ hostname", "$ hostname"};
    for (const FacetLine& facet : facetLines())
        triggers.insert(triggers.end(), facet.triggers.begin(), facet.triggers.end());
    return describeFormat<Machine>(std::move(triggers));
}

} // namespace flakescope
