#include "suspects/LineIndex.h"

#include "input/Prefilter.h"
#include "snapshot/Reread.h"
#include "suspects/MaskedLines.h"
#include "suspects/Screening.h"
#include "text/Hash.h"
#include "text/Strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <utility>

namespace flakescope {
namespace {

// These bound the memory when masking fails to make lines alike. docs/statistics.md gives them.
constexpr size_t kMostLines = 1'000'000;
constexpr size_t kMostPlaces = 4'000'000;
constexpr size_t kMostPerRun = 200'000;

class FirstLineFinder {
public:
    /// Sets `hasCut` if there are more than `most` distinct lines.
    FirstLineFinder(size_t most, size_t expected, std::atomic<bool>& hasCut)
        : m_most(most), m_hasCut(&hasCut), m_seen(expected) {
        m_lines.reserve(expected + expected / 8 + kBatch);
    }

    void add(uint64_t hash, LineNumber line) {
        m_lines.emplace_back(hash, line);
        if (m_lines.size() == m_seen.size() + kBatch)
            dropRepeats();
    }

    FirstLines take() {
        dropRepeats();
        return std::move(m_lines);
    }

private:
    /// Looked up one by one, each line would wait for the table to come from memory.
    static constexpr size_t kBatch = 256;

    void dropRepeats() {
        for (size_t i = m_seen.size(); i < m_lines.size(); ++i)
            m_seen.prefetch(m_lines[i].first);
        for (size_t i = m_seen.size(); i < m_lines.size(); ++i) {
            if (m_seen.find(m_lines[i].first))
                continue;
            if (m_seen.size() == m_most) {
                *m_hasCut = true;
                break;
            }
            m_lines[m_seen.add(m_lines[i].first)] = m_lines[i];
        }
        m_lines.resize(m_seen.size());
    }

    size_t m_most;
    std::atomic<bool>* m_hasCut;
    HashIndex m_seen;
    FirstLines m_lines; ///< those that were seen, and then those still to be looked up
};

/// Of what masking left of a line, the piece that the sample has least often. Empty if it left nothing.
std::string rarestPiece(std::string_view masked, std::string_view sample) {
    skipSuffix(masked, kCutMark);
    const auto rank = [&](std::string_view piece) {
        size_t uses = piece.empty() ? SIZE_MAX : 0;
        for (std::string_view rest = piece.empty() ? "" : after(sample, piece); !rest.empty();
             rest = after(rest, piece))
            ++uses;
        return std::pair(uses, SIZE_MAX - piece.size());
    };
    std::vector<std::pair<std::pair<size_t, size_t>, std::string_view>> pieces;
    for (const std::string_view piece : split(masked, '#'))
        pieces.emplace_back(rank(trim(piece)), trim(piece));
    return std::string(std::ranges::min(pieces).second);
}

} // namespace

LineIndex::LineIndex(const Collection& collection, const CountedRuns& counted, unsigned jobs, std::stop_token stop)
    : m_collection(collection), m_counted(counted), m_jobs(jobs), m_stop(std::move(stop)), m_places(counted.size()),
      m_depths(counted.size()) {}

void LineIndex::readHits(std::span<const uint32_t> positions) {
    m_mostPerRun = std::clamp<size_t>(kMostPlaces / std::max<size_t>(positions.size(), 1), 1000, kMostPerRun);
    scan(positions, nullptr);
}

void LineIndex::want(std::vector<bool> isWanted) {
    m_holders.resize(isWanted.size());
    for (LineId id = 0; id < isWanted.size(); ++id) {
        if (!isWanted[id])
            m_holders[id] = std::vector<Holder>();
        else if (!m_isWanted)
            m_holders[id].reserve(m_runCounts[id]);
    }
    for (uint32_t position = 0; !m_isWanted && position < m_places.size(); ++position) {
        m_places[position].forEach([&](const LinePlaces::Entry& place) {
            if (isWanted[place.id])
                m_holders[place.id].push_back({position, place.line});
        });
    }
    m_isWanted = std::move(isWanted);
}

void LineIndex::read(std::span<const uint32_t> positions) {
    scan(positions, nullptr);
}

void LineIndex::skim(std::span<const uint32_t> positions, const Examples& wanted) {
    if (m_pieces.empty()) {
        std::string sample;
        for (const auto& [id, text] : textsOf(wanted, &sample))
            m_pieces[id] = rarestPiece(text, sample);
    }
    std::vector<Trigger> triggers;
    for (const auto& [id, example] : wanted) {
        if (m_pieces[id].empty())
            return read(positions);
        triggers.push_back({m_pieces[id], 1});
    }
    const Prefilter pieces(triggers);
    scan(positions, &pieces);
}

void LineIndex::scan(std::span<const uint32_t> positions, const Prefilter* pieces) {
    constexpr size_t kLinesAtOnce = 2'000'000;
    for (size_t done = 0; done < positions.size() && !m_stop.stop_requested();) {
        std::vector<RunId> batch;
        for (size_t lines = 0; done < positions.size() && lines < kLinesAtOnce; ++done) {
            const AnalysedRun& run = m_counted[positions[done]];
            lines +=
                std::min<size_t>(std::min(run.lastLine, run.artifacts[0]->lineCount) - run.firstLine + 1, m_mostPerRun);
            batch.push_back(m_counted.idOf(positions[done]));
        }
        scanBatch(batch, pieces);
    }
}

void LineIndex::scanBatch(std::span<const RunId> runs, const Prefilter* pieces) {
    const Depth depth = pieces ? Depth::Skimmed : Depth::Read;
    // The runs are added in order, so that the lines' numbers do not depend on which was read first.
    std::mutex mutex;
    std::map<RunId, FirstLines> waiting;
    size_t added = 0;
    const auto hand = [&](RunId run, FirstLines lines) {
        const std::scoped_lock lock(mutex);
        waiting.emplace(run, std::move(lines));
        for (; added < runs.size() && waiting.contains(runs[added]); ++added)
            add(m_counted.positionOf(runs[added]), waiting.extract(runs[added]).mapped(), depth);
    };
    const auto makeReader = [&]() -> ArtifactReader {
        return [&, room = size_t{0}](std::span<const RunId> inLog, ArtifactId /*main*/, TextStream& text) mutable {
            auto current = inLog.begin();
            FirstLineFinder finder(m_mostPerRun, room, m_cutARun);
            const auto handCurrent = [&] {
                FirstLines lines = std::exchange(finder, {m_mostPerRun, 0, m_cutARun}).take();
                room = lines.size(); // the next log will be much like it
                hand(*current++, std::move(lines));
            };
            forEachMaskedLine(m_collection, inLog, text, {pieces, m_stop}, [&](const MaskedLine& line) {
                while (line.run != *current)
                    handCurrent();
                finder.add(quickHash(line.text), line.number);
            });
            while (current != inLog.end())
                handCurrent();
        };
    };
    for (const RunId lost : reread(m_collection, runs, {.jobs = m_jobs, .stop = m_stop}, makeReader))
        m_lost.insert(lost);
    for (const RunId run : runs.subspan(added))
        add(m_counted.positionOf(run), waiting[run], depth);
    for (const RunId run : runs) {
        if (m_lost.contains(run))
            add(m_counted.positionOf(run), {}, Depth::Lost);
    }
}

void LineIndex::add(uint32_t position, const FirstLines& lines, Depth depth) {
    std::vector<LinePlaces::Entry> places;
    for (size_t i = 0; i < lines.size(); ++i) {
        constexpr size_t kAhead = 8;
        m_ids.prefetch(lines[std::min(i + kAhead, lines.size() - 1)].first);
        const auto [hash, line] = lines[i];
        std::optional<LineId> id = m_ids.find(hash);
        if (!id && depth == Depth::Skimmed)
            continue;
        if (!id && size() == kMostLines) {
            m_isFull = true;
            continue;
        }
        if (!id) {
            id = m_ids.add(hash);
            m_runCounts.push_back(0);
        }
        m_testable += depth == Depth::Read && ++m_runCounts[*id] == kFewestHits ? 1 : 0;
        if (m_isWanted && (*id >= m_isWanted->size() || !(*m_isWanted)[*id]))
            continue;
        places.push_back({*id, line});
        if (m_isWanted && depth == Depth::Read)
            m_holders[*id].push_back({position, line});
    }
    m_places[position] = {std::move(places), size()};
    m_depths[position] = depth;
}

std::map<LineId, std::string> LineIndex::textsOf(const Examples& lines, std::string* sample) {
    std::map<LineId, std::string> texts;
    std::map<RunId, std::multimap<LineNumber, LineId>> places; // CRs can put several texts in one line
    for (const auto& [id, position] : lines) {
        texts[id];
        places[m_counted.idOf(position)].emplace(find(id, {position, 0, kLastLine}), id);
    }
    std::vector<RunId> runs;
    runs.reserve(places.size());
    for (const auto& [run, inRun] : places)
        runs.push_back(run);
    // Each text, and the sample, comes from one run, and so from one thread.
    const auto makeReader = [&]() -> ArtifactReader {
        return [&](std::span<const RunId> inLog, ArtifactId /*main*/, TextStream& text) {
            forEachMaskedLine(m_collection, inLog, text, {.stop = m_stop}, [&](const MaskedLine& line) {
                constexpr size_t kSampleBytes = 64 << 10;
                for (auto [place, end] = places.at(line.run).equal_range(line.number); place != end; ++place) {
                    if (quickHash(line.text) == m_ids[place->second])
                        texts.at(place->second) = line.text;
                }
                if (sample && line.run == runs[0] && sample->size() < kSampleBytes)
                    sample->append(line.text) += '\n';
            });
        };
    };
    for (const RunId lost : reread(m_collection, runs, {.jobs = m_jobs, .stop = m_stop}, makeReader))
        m_lost.insert(lost);
    return texts;
}

std::vector<std::string> LineIndex::caveats() const {
    std::vector<std::string> caveats;
    std::vector<RunId> changed;
    std::ranges::copy_if(m_lost, std::back_inserter(changed),
                         [&](RunId run) { return !m_collection[run].isRecorded(); });
    if (changed.size() < m_lost.size())
        caveats.emplace_back("A history keeps few lines, so the search for suspect lines left its runs out.");
    if (!changed.empty()) {
        const std::string others = changed.size() > 1 ? " and " + counted(changed.size() - 1, "other log") : "";
        caveats.push_back(
            fmt::format("{}{} changed or went away after being read, so the search for suspect lines left {} out.",
                        m_collection[changed[0]].path, others, others.empty() ? "it" : "them"));
    }
    if (m_cutARun)
        caveats.push_back(fmt::format("Only the first {} distinct lines of each log were searched for suspects.",
                                      withCommas(m_mostPerRun)));
    if (m_isFull)
        caveats.push_back(fmt::format("Only the first {} distinct lines of all logs were searched for suspects.",
                                      withCommas(kMostLines)));
    return caveats;
}

} // namespace flakescope
