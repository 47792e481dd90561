#include "grouping/Variants.h"

#include "formats/TestNames.h"
#include "grouping/DisjointSets.h"

#include <fmt/core.h>

#include <algorithm>

namespace flakescope {
namespace {

/// A poorer report of the same bug, by its key.
struct Reduction {
    std::string key;
    std::string note;
    bool losesInnermost = false;
};

std::vector<Reduction> reductionsOf(const Variant& variant) {
    const Fingerprint& fingerprint = variant.fingerprint;
    const std::vector<FingerprintFrame> frames(fingerprint.frames.begin(),
                                               fingerprint.frames.begin() + static_cast<ptrdiff_t>(fingerprint.depth));
    std::vector<Reduction> all;
    if (frames.empty())
        return all;
    if (!fingerprint.native.empty())
        all.push_back({fingerprint.keyWith(frames, {}), "some reports have no native stack"});
    for (size_t depth = 1; depth < frames.size(); ++depth) {
        all.push_back(
            {fingerprint.keyWith({frames.begin(), frames.begin() + static_cast<ptrdiff_t>(depth)}, fingerprint.native),
             fmt::format("some stacks show no caller of {}", frames[depth - 1].name)});
    }
    if (frames.size() < 2 || !frames[0].file.empty()) // Python does not inline
        return all;
    // Where a helper that calls abort() is inlined, its caller is the one that does.
    if (frames.size() == 3 && fingerprint.frames.size() > 3) {
        for (size_t inlined = 0; inlined < frames.size(); ++inlined) {
            std::vector<FingerprintFrame> rest = fingerprint.frames;
            rest.erase(rest.begin() + static_cast<ptrdiff_t>(inlined));
            all.push_back({fingerprint.keyWith(rest, {}), fmt::format("some builds inline {}", frames[inlined].name),
                           inlined == 0});
        }
    }
    for (const auto& [key, third] : variant.thirdFrames) {
        all.push_back(
            {fingerprint.keyWith({frames[0], third}, {}), fmt::format("some builds inline {}", frames[1].name)});
        if (fingerprint.kind != IncidentKind::Failure)
            all.push_back({fingerprint.keyWith({frames[1], third}, {}),
                           fmt::format("some builds inline {}", frames[0].name), true});
    }
    return all;
}

template <typename Value>
bool overlap(const std::set<Value>& a, const std::set<Value>& b) {
    return std::ranges::any_of(a, [&](const Value& value) { return b.contains(value); });
}

/// A crash in f and a crash in what f calls are one bug only if inlining can explain it: not in one build, and not
/// at different members of a null object.
bool inliningCanExplain(const Variant& a, const Variant& b) {
    return !overlap(a.buildMarks, b.buildMarks) &&
           (a.nullOffsets.empty() || b.nullOffsets.empty() || overlap(a.nullOffsets, b.nullOffsets));
}

bool isUnexplainedFailure(const Variant& variant) {
    return variant.fingerprint.kind == IncidentKind::Failure && variant.fingerprint.frames.empty() &&
           variant.fingerprint.message.empty();
}

class Joiner {
public:
    explicit Joiner(std::vector<Variant> variants)
        : m_variants(std::move(variants)), m_sets(m_variants.size()), m_notes(m_variants.size()) {
        for (size_t i = 0; i < m_variants.size(); ++i)
            m_byKey[m_variants[i].key] = i;
    }

    std::vector<Group> groups() {
        joinReductions();
        joinUnexplainedFailures();
        std::map<size_t, std::vector<size_t>> members;
        for (size_t i = 0; i < m_variants.size(); ++i)
            members[m_sets.rootOf(i)].push_back(i);
        // A native frame is part of the id only where it tells two groups apart, since not every report has one.
        std::unordered_map<std::string, int> uses;
        for (const auto& [root, variants] : members)
            ++uses[keyWithoutNative(root)];
        std::vector<Group> all;
        all.reserve(members.size());
        for (const auto& [root, variants] : members) {
            all.push_back(groupOf(variants));
            all.back().id = idOfKey(uses[keyWithoutNative(root)] == 1 ? keyWithoutNative(root) : m_variants[root].key);
        }
        return all;
    }

private:
    std::string keyWithoutNative(size_t i) const {
        Fingerprint fingerprint = m_variants[i].fingerprint;
        if (fingerprint.depth > 0)
            fingerprint.native.clear();
        return fingerprint.key();
    }

    /// `kept` gives the group its id.
    void unite(size_t kept, size_t other, std::string note) {
        m_sets.unite(kept, other);
        m_notes[other].push_back(std::move(note));
    }

    void joinReductions() {
        std::map<size_t, std::vector<std::pair<size_t, Reduction>>> richerOf;
        for (size_t i = 0; i < m_variants.size(); ++i) {
            for (Reduction& reduction : reductionsOf(m_variants[i])) {
                const auto poorer = m_byKey.find(reduction.key);
                if (poorer != m_byKey.end() && poorer->second != i &&
                    (!reduction.losesInnermost || inliningCanExplain(m_variants[i], m_variants[poorer->second])))
                    richerOf[poorer->second].emplace_back(i, std::move(reduction));
            }
        }
        // A report that could be either of two bugs stays apart: a wrong merge is worse than a wrong split.
        // The second round takes those whose candidates the first has shown to be one.
        for (int round = 0; round < 2; ++round) {
            for (auto& [poorer, richer] : richerOf) {
                const auto& [first, reduction] = richer[0];
                const size_t root = m_sets.rootOf(first);
                if (root == m_sets.rootOf(poorer) ||
                    std::ranges::any_of(richer, [&](const auto& one) { return m_sets.rootOf(one.first) != root; }))
                    continue;
                if (reduction.losesInnermost)
                    unite(poorer, first, reduction.note);
                else
                    unite(first, poorer, reduction.note);
            }
        }
    }

    /// A run that crashed later never printed why its earlier test failed.
    void joinUnexplainedFailures() {
        std::map<std::string, std::set<size_t>> explained;
        for (size_t i = 0; i < m_variants.size(); ++i) {
            if (m_variants[i].fingerprint.kind != IncidentKind::Failure || isUnexplainedFailure(m_variants[i]))
                continue;
            for (const std::string_view test : m_variants[i].tests)
                explained[testFamily(test)].insert(m_sets.rootOf(i));
        }
        for (size_t i = 0; i < m_variants.size(); ++i) {
            const auto ways = isUnexplainedFailure(m_variants[i]) ? explained.find(m_variants[i].fingerprint.family)
                                                                  : explained.end();
            if (ways != explained.end() && ways->second.size() == 1)
                unite(*ways->second.begin(), i, "some logs give no reason, and the test fails in no other way");
        }
    }

    Group groupOf(const std::vector<size_t>& variants) const {
        const size_t commonest = *std::ranges::max_element(variants, {}, [&](size_t i) {
            return std::pair(!isUnexplainedFailure(m_variants[i]), m_variants[i].incidents.size());
        });
        Group group{.kind = m_variants[commonest].fingerprint.kind, .fingerprint = m_variants[commonest].fingerprint};
        for (const size_t i : variants) {
            group.keys.push_back(m_variants[i].key);
            group.incidents.insert(group.incidents.end(), m_variants[i].incidents.begin(),
                                   m_variants[i].incidents.end());
            for (const std::string& note : m_notes[i]) {
                if (std::ranges::find(group.notes, note) == group.notes.end())
                    group.notes.push_back(note);
            }
        }
        return group;
    }

    std::vector<Variant> m_variants;
    DisjointSets m_sets;
    std::vector<std::vector<std::string>> m_notes;
    std::unordered_map<std::string_view, size_t> m_byKey;
};

} // namespace

void Variant::add(IncidentRef ref, const Incident& incident, const Fingerprint& own) {
    constexpr uint64_t kNearNull = 1 << 16;
    incidents.push_back(ref);
    if (incident.test)
        tests.insert(incident.test.text());
    if (incident.faultAddress && *incident.faultAddress < kNearNull)
        nullOffsets.insert(*incident.faultAddress);
    if (own.frames.size() > 2)
        thirdFrames.emplace(own.frames[2].key(), own.frames[2]);
    for (size_t i = 1; i < own.frames.size(); ++i) {
        if (own.frames[i].buildMark != 0)
            buildMarks.insert(fmt::format("{}+{}", own.frames[i].name, own.frames[i].buildMark));
    }
}

std::vector<Group> joinVariants(std::vector<Variant> variants) {
    return Joiner(std::move(variants)).groups();
}

std::optional<std::string> whyJoined(const Fingerprint& a, const Fingerprint& b) {
    std::array<Variant, 2> pair{Variant{a.key(), a}, Variant{b.key(), b}};
    for (Variant& variant : pair)
        variant.add({}, {}, variant.fingerprint);
    for (size_t richer = 0; richer < 2; ++richer) {
        for (const Reduction& reduction : reductionsOf(pair[richer])) {
            if (reduction.key == pair[1 - richer].key &&
                (!reduction.losesInnermost || inliningCanExplain(pair[0], pair[1])))
                return reduction.note;
        }
    }
    return std::nullopt;
}

} // namespace flakescope
