// The header and the footer that `flakescope-cli repeat` writes.

#include "formats/Format.h"
#include "run/RepeatLog.h"

namespace flakescope {
namespace {

using namespace repeatlog;

constexpr std::string_view kName = "flakescope repeat";

class Repeat final : public Format {
public:
    using Format::Format;

    Claim read(Line& line) override {
        std::string_view text = line.text;
        if (!skipPrefix(text, kMark))
            return Claim::NotMine;
        assembler().recognise(kName);
        if (skipPrefix(text, kEnded))
            readFooter(text);
        else
            readHeader(text);
        return Claim::Done;
    }

private:
    void readHeader(std::string_view text) {
        Record& record = assembler().record();
        if (text.starts_with(kFormat))
            record.awaitsVerdict = true;
        else if (skipPrefix(text, kHost))
            assembler().reportFacet("host", text, Trust::Stated);
        else if (record.command.empty() && skipPrefix(text, kCommand))
            record.command = toUtf8(text);
        else if (!record.started && skipPrefix(text, kStarted))
            record.started = parseIsoTime(text);
    }

    // 1.250 s: killed by SIGSEGV
    void readFooter(std::string_view text) {
        Record& record = assembler().record();
        record.duration = parseSeconds(before(text, kBeforeEnding));
        assembler().setCaptured(false);
        record.awaitsVerdict = !readEnding(after(text, kBeforeEnding));
    }

    /// Returns whether the trial came to an end of its own, or ran out of time.
    bool readEnding(std::string_view ending) {
        std::string_view rest = ending;
        if (ending == kTimedOut) {
            assembler().reportTimeout(kName, ending);
            return true;
        }
        if (const std::optional<int64_t> code = skipPrefix(rest, kExit) ? toNumber(rest) : std::nullopt) {
            assembler().reportExit(kName, *code, ending);
            return true;
        }
        if (skipPrefix(rest, kSignal)) {
            const std::optional<Signal> signal = signalNamed(rest);
            if (!signal || !isStopRequest(*signal)) {
                assembler().announce(
                    {.witness = Witness::Parent, .reporter = kName, .signal = signal, .message = ending});
                assembler().reportVerdict(Outcome::Failed);
                return true;
            }
        }
        assembler().reportStop();
        return false;
    }
};

} // namespace

FormatInfo repeatFormat() {
    return describeFormat<Repeat>({kMark});
}

} // namespace flakescope
