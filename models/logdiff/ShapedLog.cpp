#include "logdiff/ShapedLog.h"

#include "logdiff/Shape.h"
#include "run/Parallel.h"
#include "snapshot/Reread.h"
#include "text/Hash.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace flakescope {
namespace {

constexpr size_t kLongestPrinted = 1000;
constexpr size_t kMostRemembered = 1 << 16;
constexpr size_t kProbes = 7;

void readInto(std::span<std::optional<ShapedLog>> logs, const Collection& collection, std::span<const RunId> runs,
              ResultLines results, const LogDiffOptions& options) {
    const auto logOf = [&](RunId run) -> std::optional<ShapedLog>& {
        return logs[static_cast<size_t>(std::ranges::find(runs, run) - runs.begin())];
    };
    const MaskingOptions masking{.stop = options.stop, .results = results};
    const auto read = [&](std::span<const RunId> inLog, ArtifactId /*artifact*/, TextStream& text) {
        RunId current = inLog[0];
        ShapedLog* log = &logOf(current).emplace(collection[current]);
        forEachMaskedLine(collection, inLog, text, masking, [&](const MaskedLine& line) {
            if (line.run != current) {
                current = line.run;
                log = &logOf(current).emplace(collection[current]);
            }
            log->add(line.number, line.text, line.printed);
        });
        for (const RunId run : inLog) {
            if (std::optional<ShapedLog>& done = logOf(run))
                done->finish();
        }
    };
    const RereadOptions rereading{.jobs = options.jobs, .stop = options.stop};
    for (const RunId lost : reread(collection, runs, rereading, [&] { return ArtifactReader(read); }))
        logOf(lost).reset();
}

} // namespace

ShapedLog::ShapedLog(const AnalysedRun& run) : m_run(&run) {
    const LineNumber last = std::min(run.lastLine, run.artifacts[0]->lineCount);
    m_lines.assign(last < run.firstLine ? 0 : last - run.firstLine + 1, kNoShape);
    m_remembered.resize(std::min(kMostRemembered, std::bit_ceil(2 * m_lines.size())) + kProbes);
}

void ShapedLog::add(LineNumber line, std::string_view masked, std::string_view printed) {
    if (line >= endLine())
        return;
    addPending();
    m_pending.line = line;
    m_pending.hash = quickHash(masked);
    __builtin_prefetch(firstSlotOf(m_pending.hash));
    // The line is cut only later: for a size with a known limit, GCC copies with an instruction that is slow to start.
    if (m_pending.text.size() < masked.size() + printed.size())
        m_pending.text.resize(masked.size() + printed.size());
    m_pending.maskedBytes = masked.copy(m_pending.text.data(), masked.size());
    m_pending.printedBytes = printed.copy(m_pending.text.data() + masked.size(), printed.size());
}

ShapedLog::Remembered* ShapedLog::firstSlotOf(uint64_t hash) {
    return &m_remembered[hash & (m_remembered.size() - kProbes - 1)];
}

void ShapedLog::addPending() {
    const LineNumber line = std::exchange(m_pending.line, 0);
    if (line == 0)
        return;
    const auto tag = static_cast<uint32_t>(m_pending.hash >> 32);
    Remembered* slot = firstSlotOf(m_pending.hash);
    for (size_t i = 0; i < kProbes && slot->tag != tag && slot->shape != kNoShape; ++i)
        ++slot;
    if (slot->tag != tag || slot->shape == kNoShape) {
        const std::string_view text(m_pending.text.data(), m_pending.maskedBytes + m_pending.printedBytes);
        const std::string_view printed = text.substr(m_pending.maskedBytes, kLongestPrinted);
        *slot = {tag, shapeFor(line, text.substr(0, m_pending.maskedBytes), printed)};
    }
    uint32_t& shape = m_lines[line - firstLine()];
    if (shape != kNoShape) // finish() will not see the part that is overwritten
        ++m_counts[shape];
    shape = slot->shape;
}

void ShapedLog::finish() {
    addPending();
    m_remembered = std::vector<Remembered>();
    for (const uint32_t shape : m_lines) {
        if (shape != kNoShape)
            ++m_counts[shape];
    }
}

uint32_t ShapedLog::shapeFor(LineNumber line, std::string_view masked, std::string_view printed) {
    shapeOf(masked, m_buffer);
    const uint64_t hash = quickHash(m_buffer);
    if (const std::optional<uint32_t> known = m_shapes.find(hash))
        return *known;
    m_firsts.push_back(
        {m_texts.size(), line, static_cast<uint16_t>(m_buffer.size()), static_cast<uint16_t>(printed.size())});
    m_texts.append(m_buffer).append(printed);
    m_counts.push_back(0);
    return m_shapes.add(hash);
}

void ShapedLog::ignoreWords(const std::function<bool(std::string_view)>& isIgnored) {
    ShapedLog merged(*m_run);
    std::vector<uint32_t> numbers(shapeCount());
    for (uint32_t shape = 0; shape < shapeCount(); ++shape) {
        numbers[shape] = merged.shapeFor(firstLineOf(shape), withoutWords(textOf(shape), isIgnored), printedOf(shape));
        merged.m_counts[numbers[shape]] += countOf(shape);
    }
    std::ranges::transform(m_lines, merged.m_lines.begin(),
                           [&](uint32_t shape) { return shape == kNoShape ? shape : numbers[shape]; });
    merged.m_remembered = std::vector<Remembered>();
    *this = std::move(merged);
}

std::string_view ShapedLog::textOf(uint32_t shape) const {
    return std::string_view(m_texts).substr(m_firsts[shape].offset, m_firsts[shape].shapeBytes);
}

std::string_view ShapedLog::printedOf(uint32_t shape) const {
    const First& first = m_firsts[shape];
    return std::string_view(m_texts).substr(first.offset + first.shapeBytes, first.printedBytes);
}

std::vector<std::optional<ShapedLog>> readShapes(RunOf one, const Collection& others, std::span<const RunId> runs,
                                                 ResultLines results, const LogDiffOptions& options) {
    std::vector<std::optional<ShapedLog>> logs(1 + runs.size());
    inParallel(2, options.jobs, [&](WorkQueue& queue) {
        while (const std::optional<size_t> side = queue.next()) {
            if (*side == 0)
                readInto(std::span(logs).first(1), one.collection, {&one.id, 1}, results, options);
            else
                readInto(std::span(logs).subspan(1), others, runs, results, options);
        }
    });
    return logs;
}

} // namespace flakescope
