// Whatever else is open, an incident keeps its ids and its name: tried on random sets of the samples.

#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <random>

using namespace flakescope;
using namespace flakescope::test;

class GroupIdsTest : public QObject {
    Q_OBJECT

    using Runs = std::vector<AnalysedRun>;
    static constexpr unsigned kSeeds = 12;

    std::optional<Snapshot> m_samples;

    /// Neighbours in the list of samples are the likeliest to be joined, so they are drawn together.
    Runs drawn(unsigned seed) const {
        constexpr size_t kStretch = 90;
        std::mt19937 random(seed);
        const Runs& all = m_samples->collection().runs;
        Runs runs;
        for (size_t i = 0; i < kStretch; ++i) {
            if (const AnalysedRun& run = all[(seed * all.size() / kSeeds + i) % all.size()];
                !run.incidents.empty() && random() % 3 != 0)
                runs.insert(runs.begin() + static_cast<ptrdiff_t>(random() % (runs.size() + 1)), run);
        }
        return runs;
    }

    static Grouping grouped(std::span<const AnalysedRun> runs, std::vector<GroupEdit> edits = {}) {
        Rules rules = defaultRules();
        rules.groups = std::move(edits);
        return groupIncidents(runs, rules);
    }

    static void addSeeds() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 0; seed < kSeeds; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    static std::set<std::string> fingerprintsIn(const Group& group, const Runs& runs, FrameJudge& judge) {
        std::set<std::string> keys;
        for (const IncidentRef ref : group.incidents)
            keys.insert(fingerprintOf(runs[ref.run.value()].incidents[ref.index], judge).key());
        return keys;
    }

private slots:
    void initTestCase() { m_samples = snapshotOf({sourcePath("tests/samples")}, {.excludes = {"*.json"}}); }

    void aGroupAnswersToTheIdsOfItsFingerprints_data() { addSeeds(); }
    void aGroupAnswersToTheIdsOfItsFingerprints() {
        QFETCH(const unsigned, seed);
        const Runs runs = drawn(seed);
        const Grouping grouping = grouped(runs);
        QVERIFY(!grouping.groups.empty());
        FrameJudge judge(defaultRules().frames);
        for (const Group& group : grouping.groups) {
            QVERIFY(&grouping[grouping.withId(group.id).value()] == &group);
            for (const IncidentRef ref : group.incidents) {
                const Fingerprint own = fingerprintOf(runs[ref.run.value()].incidents[ref.index], judge);
                QVERIFY(&grouping[grouping.withId(own.id()).value()] == &group);
                QVERIFY(group.answersTo(own.id(FingerprintVersion::WithoutSite)) && group.answersTo(own.broadId()));
            }
        }
    }

    void onlyAJoinChangesAShownId_data() { addSeeds(); }
    void onlyAJoinChangesAShownId() {
        QFETCH(const unsigned, seed);
        const Runs runs = drawn(seed);
        const Grouping fewer = grouped(std::span(runs).first(runs.size() / 2));
        const Grouping more = grouped(runs);
        FrameJudge judge(defaultRules().frames);
        for (const Group& then : fewer.groups) {
            const Group& now = more[more.groupOf(then.incidents[0])];
            if (fingerprintsIn(then, runs, judge) == fingerprintsIn(now, runs, judge))
                QCOMPARE(qs(now.id + ' ' + then.title), qs(then.id + ' ' + then.title));
            QVERIFY(std::ranges::any_of(then.incidents,
                                        [&](IncidentRef ref) { return more[more.groupOf(ref)].answersTo(then.id); }));
        }
    }

    void aNamedGroupKeepsItsIdAndName_data() { addSeeds(); }
    void aNamedGroupKeepsItsIdAndName() {
        QFETCH(const unsigned, seed);
        const Runs runs = drawn(seed);
        const Grouping fewer = grouped(std::span(runs).first(runs.size() / 2));
        std::vector<GroupEdit> edits;
        edits.reserve(fewer.groups.size());
        for (const Group& group : fewer.groups)
            edits.push_back({{group.id}, "named " + group.id});
        const Grouping more = grouped(runs, edits);
        for (const Group& then : fewer.groups) {
            const Group& now = more[more.withId(then.id).value()];
            QCOMPARE(qs(now.id + ' ' + now.title), qs(then.id + " named " + then.id));
            QVERIFY(std::ranges::find_first_of(now.incidents, then.incidents) != now.incidents.end());
        }
    }
};

FLAKESCOPE_TEST(GroupIdsTest)
#include "GroupIdsTest.moc"
