#include "compare/GroupMatching.h"

#include "formats/IncidentTraits.h"
#include "formats/TestFiles.h"
#include "formats/TestNames.h"
#include "grouping/DisjointSets.h"
#include "grouping/Joining.h"
#include "text/Mask.h"
#include "text/Strings.h"

#include <algorithm>
#include <unordered_set>

namespace flakescope {
namespace {

Fingerprint withoutFiles(Fingerprint fingerprint) {
    for (FingerprintFrame& frame : fingerprint.frames)
        frame.file.clear();
    fingerprint.family = std::string(withoutTestFile(fingerprint.family));
    return fingerprint;
}

/// Its two innermost frames. After that come those that it would have with a frame lost.
std::vector<std::string> lookUpKeys(const Fingerprint& whole) {
    const Fingerprint fingerprint = withoutFiles(whole);
    const std::vector<FingerprintFrame>& frames = fingerprint.frames;
    if (fingerprint.depth < 2)
        return {fingerprint.keyWith(fingerprint.countedFrames(), {})};
    std::vector<std::string> keys{fingerprint.keyWith({frames[0], frames[1]}, {}),
                                  fingerprint.keyWith({frames[0]}, {})};
    for (size_t kept = 0; kept < 2 && frames.size() > 2; ++kept)
        keys.push_back(fingerprint.keyWith({frames[kept], frames[2]}, {}));
    return keys;
}

/// Whether the group is a part that the user split off, which its fingerprint does not single out.
bool isSplitOff(const Group& group) {
    return !group.answersTo(group.fingerprint.id());
}

class Matcher {
public:
    Matcher(const Snapshot& before, const Snapshot& after) {
        add(before, 0);
        add(after, 1);
        m_sets = DisjointSets(m_nodes.size());
        matchByOwnIds();
        matchTheRestBy([](const Group& group) { return group.edited ? group.id : std::string(); });
        // In one collection, what is apart was kept apart on purpose, unless only for its offsets.
        const bool isOneCollection = &before.collection() == &after.collection();
        matchTheRestBy([&](const Group& group) {
            if (isSplitOff(group))
                return std::string();
            return isOneCollection ? group.fingerprint.id(FingerprintVersion::WithoutSite)
                                   : group.fingerprint.broadId();
        });
        if (!isOneCollection)
            matchAlike();
        matchRenamedPrograms();
        matchAcrossStacks({&before.collection(), &after.collection()});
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
        for (const RunId id : snapshot.runs())
            m_programs[side].insert(maskMessage(programOf(snapshot.collection()[id].command)));
        for (const TestTally& test : snapshot.tests())
            m_files[side].insert(fileNameOfTest(test.name));
    }

    void unite(size_t a, size_t b) {
        m_sets.unite(a, b);
        m_nodes[a].isMatched = m_nodes[b].isMatched = true;
    }

    /// A broad id that is merely shown does not count: on each side it goes to the first group that has it.
    static std::vector<std::string_view> ownIdsOf(const Group& group) {
        std::vector<std::string_view> ids;
        for (const std::string& id : group.ids) {
            if (std::ranges::find(group.broadIds, id) == group.broadIds.end())
                ids.emplace_back(id);
        }
        return ids;
    }

    void matchByOwnIds() {
        std::unordered_map<std::string_view, size_t> earlier;
        for (size_t i = 0; i < m_nodes.size(); ++i) {
            for (const std::string_view id : ownIdsOf(*m_nodes[i].group)) {
                if (m_nodes[i].side == 0)
                    earlier.emplace(id, i);
                else if (const auto found = earlier.find(id); found != earlier.end())
                    unite(found->second, i);
            }
        }
    }

    /// The groups without a match by their keys and sides. An empty key leaves a group out.
    template <typename Key>
    std::map<std::string, std::array<std::set<size_t>, 2>> unmatchedBy(Key keyOf) const {
        std::map<std::string, std::array<std::set<size_t>, 2>> byKey;
        for (size_t i = 0; i < m_nodes.size(); ++i) {
            if (const std::string key = m_nodes[i].isMatched ? "" : keyOf(*m_nodes[i].group); !key.empty())
                byKey[key][m_nodes[i].side].insert(i);
        }
        return byKey;
    }

    /// Where it cannot be told which became which, all are taken as one, so that none is called gone.
    void uniteAll(const std::array<std::set<size_t>, 2>& sides) {
        for (size_t side = 0; side < 2 && !sides[0].empty() && !sides[1].empty(); ++side) {
            for (const size_t i : sides[side])
                unite(*sides[1 - side].begin(), i);
        }
    }

    template <typename Key>
    void matchTheRestBy(Key keyOf) {
        for (const auto& [key, sides] : unmatchedBy(keyOf))
            uniteAll(sides);
    }

    /// A fingerprint without frames has the name of a program or a library, or a line of source, in their place.
    void matchRenamedPrograms() {
        matchTheRestBy([&](const Group& group) {
            Fingerprint bare = group.fingerprint;
            const bool isRunOnBothSides =
                !bare.native.empty() && m_programs[0].contains(bare.native) && m_programs[1].contains(bare.native);
            if (bare.depth > 0 || isRunOnBothSides || isSplitOff(group))
                return std::string();
            bare.native = bare.kind == IncidentKind::Finding ? std::string(before(bare.native, ":")) : "";
            return bare.key(FingerprintVersion::WithoutSite);
        });
    }

    /// Where only one side took stacks, a crash has frames there and none on the other. It goes by its signal and test.
    void matchAcrossStacks(const std::array<const Collection*, 2>& collections) {
        using Key = std::tuple<std::optional<Signal>, std::string, bool>; // and whether the later side has the stack
        std::map<Key, std::array<std::set<size_t>, 2>> alike;
        for (size_t i = 0; i < m_nodes.size(); ++i) {
            const auto& [side, tally, group, isMatched] = m_nodes[i];
            if (isMatched || group->kind != IncidentKind::Crash || isSplitOff(*group))
                continue;
            for (const IncidentRef ref : tally->occurrences) {
                const Incident& crash = incidentAt(collections[side]->runs, ref);
                alike[{crash.signal, testFamily(crash.test.text()), crash.hasFrames() == (side == 1)}][side].insert(i);
            }
        }
        for (const auto& [key, sides] : alike)
            uniteAll(sides);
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
        if (withoutTestFile(before.family) == withoutTestFile(after.family) &&
            isSameFile(fileNameOfTest(before.family), fileNameOfTest(after.family)))
            renamed.family = after.family;
        return renamed.key(FingerprintVersion::WithoutSite) == after.key(FingerprintVersion::WithoutSite) ||
               whyJoined(renamed, after);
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
    std::array<std::unordered_set<std::string>, 2> m_programs;   ///< masked, as in fingerprints
};

} // namespace

std::vector<GroupMatch> matchGroups(const Snapshot& before, const Snapshot& after) {
    return Matcher(before, after).matches();
}

} // namespace flakescope
