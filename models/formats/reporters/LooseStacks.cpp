// Frames under no header that is known: backtrace_symbols() in a program's own handler, and backward-cpp. Programs also
// print them and live on, so they count only if a death follows.

#include "formats/Format.h"
#include "formats/stacks/FrameFormats.h"
#include "run/Limits.h"

#include <algorithm>

namespace flakescope {
namespace {

const std::vector<std::string_view> kTriggers{")[0x", ") [0x", "   Object \"", "   Source \""};

class LooseStacks final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        const bool mayBeFrame =
            std::ranges::any_of(kTriggers, [&](std::string_view trigger) { return contains(line.text, trigger); });
        m_isFrameLine = mayBeFrame || (m_isFrameLine && line.text.ends_with(']') && contains(line.text, "[0x"));
        return m_isFrameLine ? Claim::Watching : Claim::NotMine;
    }

    void readUnclaimed(const Line& line) override {
        std::optional<NumberedFrame> parsed = parseNativeFrame(line, events().frameRules());
        if (!parsed)
            return;
        if (!contains(line.text, " Object \"") && !contains(line.text, " Source \"")) {
            events().reportLooseStack({.label = "backtrace", .frames = {std::move(parsed->frame)}});
            return;
        }
        // backward-cpp counts down to the innermost frame.
        if (parsed->depth >= m_lastDepth || m_outermostFirst.size() == limits::kFramesPerStack)
            m_outermostFirst.clear();
        m_lastDepth = parsed->depth;
        m_outermostFirst.push_back(std::move(parsed->frame));
        if (parsed->depth == 0U) {
            std::ranges::reverse(m_outermostFirst);
            events().reportLooseStack({.label = "backtrace", .frames = std::exchange(m_outermostFirst, {})});
        }
    }

private:
    std::vector<Frame> m_outermostFirst;
    std::optional<uint32_t> m_lastDepth;
    bool m_isFrameLine = false;
};

} // namespace

Profile looseStackProfile() {
    return profileOf<LooseStacks>(Stage::LooseFrames, kTriggers);
}

} // namespace flakescope
