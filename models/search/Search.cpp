#include "search/Search.h"

#include "input/ChunkReader.h"
#include "input/Escapes.h"
#include "input/Prefilter.h"
#include "input/TextStream.h"
#include "snapshot/Reread.h"
#include "text/Strings.h"

#include <algorithm>

namespace flakescope {
namespace {

using OnMatch = std::function<void(LineNumber, std::string_view)>;

/// A literal scan finds the lines worth trying, where the query has literals.
class Searcher {
public:
    explicit Searcher(const Query& query) : m_query(query) {
        std::vector<Trigger> triggers;
        if (query.syntax() == Query::Syntax::Plain && !query.text().empty())
            triggers.push_back({query.text(), 1, query.ignoresCase()});
        for (const std::string& literal :
             query.syntax() == Query::Syntax::Re2 ? query.pattern().literals() : std::vector<std::string>())
            triggers.push_back({literal, 1, true});
        if (!triggers.empty())
            m_prefilter.emplace(triggers);
    }

    void search(ByteStream& stream, const std::stop_token& stop, const OnMatch& onMatch) {
        ChunkReader reader(stream);
        LineNumber line = 1;
        for (std::optional<Chunk> chunk = reader.next(); chunk && !stop.stop_requested(); chunk = reader.next())
            line = searchChunk(hasEscapes(chunk->text) ? stripEscapes(chunk->text, m_stripped) : chunk->text, line,
                               onMatch);
    }

private:
    /// Returns the number of the line after the chunk.
    LineNumber searchChunk(std::string_view text, LineNumber line, const OnMatch& onMatch) {
        if (m_prefilter)
            m_prefilter->scan(text, m_hits);
        auto hit = m_hits.cbegin();
        size_t done = 0;
        while (done < text.size()) {
            hit = std::find_if(hit, m_hits.cend(), [&](const Prefilter::Hit& one) { return one.end > done; });
            const Match found = m_prefilter ? Match() : m_query.pattern().find(text, done);
            if (m_prefilter ? hit == m_hits.cend() : !found || found.begin() == text.size())
                break;
            const size_t inside = m_prefilter ? hit->end - 1 : found.begin();
            const size_t start = inside == 0 ? 0 : text.rfind('\n', inside - 1) + 1;
            const std::string_view candidate = firstLine(text.substr(start));
            line += static_cast<LineNumber>(countLineFeeds(text.substr(done, start - done)));
            if ((m_prefilter && m_query.syntax() == Query::Syntax::Plain) ||
                m_query.pattern().matches(candidate.substr(0, candidate.size() - (candidate.ends_with('\r') ? 1 : 0))))
                onMatch(line, candidate);
            ++line;
            done = start + candidate.size() + 1;
        }
        return line + static_cast<LineNumber>(countLineFeeds(text.substr(done)));
    }

    const Query& m_query;
    std::optional<Prefilter> m_prefilter;
    std::vector<Prefilter::Hit> m_hits;
    std::string m_stripped;
};

void countHit(RunHits& hits, RunId run, Location at, std::string_view text) {
    if (hits.count++ == 0)
        hits = {run, 1, {at.line, printable(shortened(trim(text), 300))}, at.artifact};
}

void searchExcerpts(const Run& run, RunId id, const Query& query, std::span<RunHits> byArtifact) {
    for (size_t i = 0; i < run.artifacts.size(); ++i) {
        for (const QuotedLine& kept : run.artifacts[i]->excerpts->linesOf(*run.artifacts[i])) {
            if (query.pattern().matches(kept.text))
                countHit(byArtifact[i], id, {ArtifactId(i), kept.line}, kept.text);
        }
    }
}

} // namespace

Query::Query(std::string text, Syntax syntax)
    : m_text(std::move(text)), m_syntax(syntax),
      m_pattern(Pattern::ofUser((ignoresCase() ? "(?mi)" : "(?m)") +
                                (syntax == Syntax::Plain ? Pattern::quote(m_text) : m_text))) {}

bool Query::ignoresCase() const {
    for (size_t i = 0; i < m_text.size(); ++i) {
        const bool isEscape = m_syntax == Syntax::Re2 && i > 0 && m_text[i - 1] == '\\';
        if (m_text[i] >= 'A' && m_text[i] <= 'Z' && !isEscape)
            return false;
    }
    return true;
}

std::vector<LineNumber> searchLog(const LogText& log, const Query& query, const std::stop_token& stop) {
    std::vector<LineNumber> lines;
    if (query.isEmpty() || query.error())
        return lines;
    for (const QuotedLine& kept : log.keptLines()) {
        if (query.pattern().matches(kept.text))
            lines.push_back(kept.line);
    }
    if (!log.file())
        return lines;
    try {
        FileTail tail(*log.file(), log.start());
        Searcher(query).search(tail, stop, [&](LineNumber line, std::string_view /*text*/) { lines.push_back(line); });
    } catch (const InputError&) {
        return lines; // those before the damage
    }
    return lines;
}

std::vector<RunHits> searchLogs(const Collection& collection, std::span<const RunId> runs, const Query& query,
                                const std::stop_token& stop, std::vector<RunId>* unread) {
    if (query.isEmpty() || query.error())
        return {};
    std::vector<std::vector<RunHits>> byArtifact(collection.runs.size()); // each is filled by one thread
    for (const RunId run : runs)
        byArtifact[run.value()].resize(collection[run].artifacts.size());
    const auto makeReader = [&]() -> ArtifactReader {
        return [&, searcher = std::make_shared<Searcher>(query)](std::span<const RunId> inLog, ArtifactId artifact,
                                                                 TextStream& text) {
            const bool mayBeSplit = artifact == kMainArtifact;
            searcher->search(text, stop, [&](LineNumber line, std::string_view matched) {
                while (mayBeSplit && !inLog.empty() && collection[inLog[0]].lastLine < line)
                    inLog = inLog.subspan(1);
                if (inLog.empty() || (mayBeSplit && line < collection[inLog[0]].firstLine))
                    return;
                countHit(byArtifact[inLog[0].value()][artifact.value()], inLog[0], {artifact, line}, matched);
            });
        };
    };
    std::vector<RunId> lost =
        reread(collection, runs, {.allArtifacts = true, .evenIfChanged = true, .stop = stop}, makeReader);
    if (unread)
        *unread = std::move(lost);
    std::vector<RunHits> found;
    for (const RunId run : runs) {
        if (collection[run].isRecorded() && !stop.stop_requested())
            searchExcerpts(collection[run], run, query, byArtifact[run.value()]);
        for (RunHits& hits : byArtifact[run.value()]) {
            if (!found.empty() && found.back().run == run)
                found.back().count += hits.count;
            else if (hits.count > 0)
                found.push_back(std::move(hits));
        }
    }
    return found;
}

} // namespace flakescope
