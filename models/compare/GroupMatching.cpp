#include "compare/GroupMatching.h"

#include "grouping/DisjointSets.h"
#include "grouping/Variants.h"
#include "text/Strings.h"

#include <algorithm>
#include <unordered_set>

namespace flakescope {
namespace {

std::string_view pythonFileOf(std::string_view test) {
    return contains(test, ".py::") ? baseName(before(test, "::")) : std::string_view();
}

Fingerprint withoutFiles(Fingerprint fingerprint) {
    for (FingerprintFrame& frame : fingerprint.frames)
        frame.file.clear();
    fingerprint.family = std::string(withoutPythonFile(fingerprint.family));
    return fingerprint;
}

/// Its two innermost frames. After that come those that it would have with a frame lost.
std::vector<std::string> lookUpKeys(const Fingerprint& whole) {
    const Fingerprint fingerprint = withoutFiles(whole);
    const std::vector<FingerprintFrame>& frames = fingerprint.frames;
    if (fingerprint.depth < 2)
        return {fingerprint.keyWith({frames.begin(), frames.begin() + static_cast<ptrdiff_t>(fingerprint.depth)}, {})};
    std::vector<std::string> keys{fingerprint.keyWith({frames[0], frames[1]}, {}),
                                  fingerprint.keyWith({frames[0]}, {})};
    for (size_t kept = 0; kept < 2 && frames.size() > 2; ++kept)
        keys.push_back(fingerprint.keyWith({frames[kept], frames[2]}, {}));
    return keys;
}

class Matcher {
public:
    Matcher(const Snapshot& before, const Snapshot& after) {
        add(before, 0);
        add(after, 1);
        m_sets = DisjointSets(m_nodes.size());
        matchExactly([](const Group& group) { return std::span(&group.id, 1); });
        if (&before.collection() != &after.collection()) { // else what is apart was kept apart on purpose
            matchExactly([](const Group& group) { return std::span(group.keys); });
            matchAlike();
        }
    }

    std::vector<GroupMatch> matches() {
        std::vector<GroupMatch> all;
        std::unordered_map<size_t, size_t> positions;
        for (size_t i = 0; i < m_nodes.size(); ++i) {
            const auto [position, isNew] = positions.try_emplace(m_sets.rootOf(i), all.size());
            if (isNew)
                all.emplace_back();
            all[position->second][m_nodes[i].side].push_back(m_nodes[i].tally);
        }
        return all;
    }

private:
    struct Node {
        size_t side;
        const GroupTally* tally;
        const Group* group;
        bool isMatched = false;
    };

    void add(const Snapshot& snapshot, size_t side) {
        for (const GroupTally& tally : snapshot.groups()) {
            m_nodes.push_back({side, &tally, &snapshot.collection()[tally.group]});
            for (const FingerprintFrame& frame : m_nodes.back().group->fingerprint.frames)
                m_files[side].insert(frame.file);
        }
        for (const TestTally& test : snapshot.tests())
            m_files[side].insert(pythonFileOf(test.name));
    }

    void unite(size_t a, size_t b) {
        m_sets.unite(a, b);
        m_nodes[a].isMatched = m_nodes[b].isMatched = true;
    }

    template <typename Keys>
    void matchExactly(Keys keysOf) {
        std::array<std::unordered_map<std::string_view, size_t>, 2> byKey;
        std::vector<size_t> open;
        for (size_t i = 0; i < m_nodes.size(); ++i) {
            for (const std::string& key : keysOf(*m_nodes[i].group))
                byKey[m_nodes[i].side].emplace(key, i);
            if (!m_nodes[i].isMatched)
                open.push_back(i);
        }
        for (const size_t i : open) {
            const auto& others = byKey[1 - m_nodes[i].side];
            for (const std::string& key : keysOf(*m_nodes[i].group)) {
                if (const auto found = others.find(key); found != others.end())
                    unite(i, found->second);
            }
        }
    }

    /// Two files that are both known on one side are two files, whatever their functions are called.
    bool differByRenaming(const Fingerprint& before, const Fingerprint& after) const {
        const auto isSameFile = [&](std::string_view old, std::string_view now) {
            return old == now || (!m_files[1].contains(old) && !m_files[0].contains(now));
        };
        Fingerprint renamed = before;
        for (size_t i = 0; i < std::min(before.frames.size(), after.frames.size()); ++i) {
            if (isSameFile(before.frames[i].file, after.frames[i].file))
                renamed.frames[i].file = after.frames[i].file;
        }
        if (withoutPythonFile(before.family) == withoutPythonFile(after.family) &&
            isSameFile(pythonFileOf(before.family), pythonFileOf(after.family)))
            renamed.family = after.family;
        return renamed.key() == after.key() || whyJoined(renamed, after);
    }

    void matchAlike() {
        std::array<std::unordered_map<std::string, std::vector<size_t>>, 2> byFrames;
        std::map<size_t, std::vector<std::string>> open;
        for (size_t i = 0; i < m_nodes.size(); ++i) {
            if (m_nodes[i].isMatched)
                continue;
            open[i] = lookUpKeys(m_nodes[i].group->fingerprint);
            byFrames[m_nodes[i].side][open[i][0]].push_back(i);
        }
        constexpr size_t kMostCandidates = 16; // among more lookalikes, a match would be a guess
        std::map<size_t, std::set<size_t>> alike;
        for (const auto& [i, keys] : open) {
            for (const std::string& key : keys) {
                const std::vector<size_t>& candidates = byFrames[1 - m_nodes[i].side][key];
                if (candidates.size() > kMostCandidates)
                    continue;
                for (const size_t other : candidates) {
                    const Fingerprint& before = m_nodes[std::min(i, other)].group->fingerprint;
                    const Fingerprint& after = m_nodes[std::max(i, other)].group->fingerprint;
                    if (whyJoined(before, after) || differByRenaming(before, after)) {
                        alike[i].insert(other);
                        alike[other].insert(i);
                    }
                }
            }
        }
        for (const auto& [i, others] : alike) {
            if (others.size() == 1 && alike.at(*others.begin()).size() == 1)
                unite(i, *others.begin());
        }
    }

    std::vector<Node> m_nodes; ///< those of the side before come first
    DisjointSets m_sets;
    std::array<std::unordered_set<std::string_view>, 2> m_files; ///< base names of Python files
};

} // namespace

std::string_view withoutPythonFile(std::string_view test) {
    return contains(test, ".py::") ? after(test, ".py::") : test;
}

std::vector<GroupMatch> matchGroups(const Snapshot& before, const Snapshot& after) {
    return Matcher(before, after).matches();
}

} // namespace flakescope
