#include "suspects/MaskedLines.h"

#include "formats/RunnerLines.h"
#include "formats/prefixes/LineReader.h"
#include "run/RepeatLog.h"
#include "text/Mask.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

class Masker final : public LineSink {
public:
    Masker(const Collection& collection, std::span<const RunId> runs, ResultLines kept,
           const std::function<void(const MaskedLine&)>& visit)
        : m_collection(collection), m_runs(runs), m_results(collection[runs[0]].mainResults()), m_visit(visit),
          m_kept(kept) {}

    bool take(Line& line, Interest /*interest*/) override {
        if (line.number >= m_plainUntil && !cutRunnersPart(line))
            return false;
        if (line.text.empty() || skipPrefix(line.text, repeatlog::kMark))
            return false;
        constexpr size_t kLongest = 400;
        std::string_view masked = maskLine(line.text.substr(0, kLongest), m_buffer);
        if (line.text.size() > kLongest)
            masked = m_cutLine.assign(masked).append(kCutMark);
        if (!masked.empty())
            m_visit({m_runs[0], line.number, masked, line.text});
        return false;
    }

private:
    /// Moves on to the line's run and result. False if the line is in no run, or all the runner's.
    bool cutRunnersPart(Line& line) {
        for (; !m_runs.empty() && m_collection[m_runs[0]].lastLine < line.number; m_next = 0) {
            m_runs = m_runs.subspan(1);
            m_results = m_runs.empty() ? TestResults::Range() : m_collection[m_runs[0]].mainResults();
        }
        if (m_runs.empty() || line.number < m_collection[m_runs[0]].firstLine)
            return false;
        while (m_next < m_results.size() && m_results[m_next].line <= line.number)
            ++m_next;
        m_plainUntil =
            std::min(m_collection[m_runs[0]].lastLine, m_next < m_results.size() ? m_results[m_next].line : kLastLine);
        if (m_next == 0 || m_kept == ResultLines::All)
            return true;
        const TestResult& latest = m_results[m_next - 1];
        for (const LineNumber own : {latest.line, latest.statusLine})
            m_plainUntil = own >= line.number ? std::min(m_plainUntil, own) : m_plainUntil;
        if (latest.statusLine == line.number && (m_kept == ResultLines::None || latest.status != Status::Crashed))
            return false;
        if (latest.line == line.number)
            line.text = outputOnFirstLine(latest, line.text);
        return true;
    }

    const Collection& m_collection;
    std::span<const RunId> m_runs;
    TestResults::Range m_results; ///< of the first of those
    const std::function<void(const MaskedLine&)>& m_visit;
    ResultLines m_kept;
    size_t m_next = 0;           ///< the first result that begins after the current line
    LineNumber m_plainUntil = 0; ///< the lines before it are in the same run, and none is a result's
    std::string m_buffer;
    std::string m_cutLine;
};

} // namespace

void forEachMaskedLine(const Collection& collection, std::span<const RunId> runs, TextStream& text,
                       const MaskingOptions& options, const std::function<void(const MaskedLine&)>& visit) {
    const ReadOptions reading{
        .prefixes = collection.rules.prefixes, .prefilter = options.prefilter, .stop = options.stop};
    Masker masker(collection, runs, options.results, visit);
    try {
        LineReader(text, reading).read(masker);
    } catch (const InputError&) {
        return; // loading has reported the damage
    }
}

} // namespace flakescope
