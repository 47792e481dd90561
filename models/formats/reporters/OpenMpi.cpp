// Open MPI's signal handler. Ranks interleave, even inside a line, but every piece names its process.

#include "formats/Format.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"
#include "rules/SignalWords.h"

namespace flakescope {
namespace {

constexpr std::string_view kOpening = "*** Process received signal ***";

const Pattern kTag(R"(\[([\w.-]+):0*(\d+)\] )");
// Signal: Aborted (6)
const Pattern kSignal(R"(^Signal: (.*) \((\d+)\)$)");
// [ 2] ./a.out(f+0x1a)[0x4011aa]
const Pattern kFrame(R"(^\[ *\d+\] (.+))");

class OpenMpi final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        if (m_open.empty() && !contains(line.text, kOpening) && !contains(line.text, "] Signal: "))
            return Claim::NotMine;
        bool isMine = false;
        Match tag = kTag.match(line.text);
        if (tag && isQuoted(line.text, tag.begin()))
            tag = {};
        for (std::string_view rest = line.text; tag;) {
            rest.remove_prefix(tag.end());
            const Match next = kTag.match(rest);
            isMine |= readPiece(tag, {trim(next ? rest.substr(0, next.begin()) : rest), line.number});
            tag = next;
        }
        constexpr int kPatience = 200;
        m_misses = isMine ? 0 : m_misses + 1;
        if (m_misses > kPatience)
            m_open.clear();
        if (m_open.empty())
            return isMine ? Claim::Done : Claim::NotMine;
        return isMine ? Claim::More : Claim::Watching;
    }

private:
    bool readPiece(const Match& tag, const Line& piece) {
        const Match described = kSignal.match(piece.text);
        auto known = m_open.find(tag[0]);
        if (described || piece.text.starts_with(kOpening)) {
            const std::optional<Signal> named = parseSignal(described[1]);
            Report& death = events().announce({.reporter = "Open MPI",
                                               .signal = named ? named : parseSignal(described[2]),
                                               .message = described[0],
                                               .pid = tag[2],
                                               .host = tag[1]});
            constexpr size_t kMostOpen = 4096;
            if (m_open.size() < kMostOpen)
                m_open.try_emplace(std::string(tag[0]), events()).first->second.open(death, "stack");
            return true;
        }
        if (known == m_open.end())
            return false;
        Report& death = *known->second.report();
        if (const Match frame = kFrame.match(piece.text)) {
            known->second.read({frame[1], piece.number});
        } else if (piece.text.starts_with("*** End of error message")) {
            m_open.erase(known);
        } else if (piece.text.starts_with("Signal code") || piece.text.starts_with("Failing at")) {
            death.incident.addToMessage(piece.text);
            readFaultAddress(death.incident, piece.text);
        } else {
            return false;
        }
        death.lastLine = piece.number;
        return true;
    }

    std::map<std::string, NativeStackReader, std::less<>> m_open; ///< by tag
    int m_misses = 0;
};

} // namespace

Profile openMpiProfile() {
    return profileOf<OpenMpi>(Stage::Reporter, {kOpening, "] Signal: "});
}

} // namespace flakescope
