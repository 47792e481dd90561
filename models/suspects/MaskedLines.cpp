#include "suspects/MaskedLines.h"

#include "formats/prefixes/LineReader.h"
#include "run/RepeatLog.h"
#include "text/Mask.h"
#include "text/Strings.h"

namespace flakescope {
namespace {

class Masker final : public LineSink {
public:
    Masker(const Collection& collection, std::span<const RunId> runs,
           const std::function<void(const MaskedLine&)>& visit)
        : m_collection(collection), m_runs(runs), m_visit(visit) {}

    bool take(Line& line, Interest /*interest*/) override {
        for (; !m_runs.empty() && m_collection[m_runs[0]].lastLine < line.number; m_next = 0)
            m_runs = m_runs.subspan(1);
        if (m_runs.empty() || line.number < m_collection[m_runs[0]].firstLine)
            return false;
        const std::vector<TestResult>& results = m_collection[m_runs[0]].results;
        while (m_next < results.size() && results[m_next].line <= line.number)
            ++m_next;
        if (m_next > 0) {
            const TestResult& latest = results[m_next - 1];
            // pytest -s lets a test print on the line of its id.
            if (latest.statusLine == line.number ||
                (latest.line == line.number && !skipPrefix(line.text, latest.test.text())))
                return false;
        }
        if (line.text.starts_with(repeatlog::kMark))
            return false;
        constexpr size_t kLongest = 400;
        if (const std::string_view masked = maskLine(line.text.substr(0, kLongest), m_buffer); !masked.empty())
            m_visit({m_runs[0], line.number, masked});
        return false;
    }

private:
    const Collection& m_collection;
    std::span<const RunId> m_runs;
    const std::function<void(const MaskedLine&)>& m_visit;
    size_t m_next = 0; ///< the first result that begins after the current line
    std::string m_buffer;
};

} // namespace

void forEachMaskedLine(const Collection& collection, std::span<const RunId> runs, TextStream& text,
                       const MaskingOptions& options, const std::function<void(const MaskedLine&)>& visit) {
    const ReadOptions reading{.prefixes = collection.rules.prefixes, .scanner = options.scanner, .stop = options.stop};
    Masker masker(collection, runs, visit);
    LineReader(text, reading).read(masker);
}

} // namespace flakescope
