#include "input/Prefilter.h"
#include "input/ShortLiteralMatcher.h"
#include "tests/support/Registry.h"

#include <QTest>

#include <random>

using namespace flakescope;

class PrefilterTest : public QObject {
    Q_OBJECT

private slots:
    /// Few letters, so that literals overlap and nearly match all the time; texts of every length and alignment.
    void everyLineGetsJustTheLiteralsThatItHolds() {
        std::mt19937_64 random(1);
        const auto word = [&](size_t size) {
            std::string text(size, ' ');
            std::ranges::generate(text, [&] { return static_cast<char>('a' + random() % 3); });
            return text;
        };
        std::vector<Trigger> triggers;
        triggers.reserve(60);
        for (size_t i = 0; i < 60; ++i)
            triggers.push_back({word(5 + i % 7), Interest{1} << i});
        const Prefilter prefilter(triggers);
        for (int round = 0; round < 200; ++round) {
            std::string text;
            std::vector<size_t> ends;
            std::vector<Interest> expected;
            for (size_t lines = round % 50 == 0 ? 2000 : 1 + random() % 40; lines > 0; --lines) {
                const std::string line = word(random() % 30);
                ends.push_back((text += line + '\n').size());
                Interest& interest = expected.emplace_back();
                for (const Trigger& trigger : triggers)
                    interest |= line.find(trigger.literal) != std::string::npos ? trigger.interest : 0;
            }
            std::vector<Prefilter::Hit> hits;
            Prefilter::Scanner(prefilter, round % 100 == 0).scan(text, hits);
            QVERIFY(std::ranges::is_sorted(hits, {}, &Prefilter::Hit::end));
            std::vector<Interest> found(expected.size());
            for (const Prefilter::Hit& hit : hits)
                found[static_cast<size_t>(std::ranges::lower_bound(ends, hit.end) - ends.begin())] |= hit.interest;
            QVERIFY(found == expected);
        }
    }

    /// The prefilter takes only the quickest instructions, so the others are tried here.
    void shortLiteralsAreFoundWithAnyInstructions() {
        if (ShortLiteralMatcher::available().empty())
            QSKIP("this processor has no AVX2");
        std::mt19937_64 random(2);
        const auto word = [&](size_t size) {
            std::string text(size, ' ');
            std::ranges::generate(text, [&] { return "aq!\xe1"[random() % 4]; }); // they share their low bits
            return text;
        };
        std::vector<Trigger> triggers;
        triggers.reserve(30);
        for (size_t i = 0; i < 30; ++i)
            triggers.push_back({word(2 + i % 7), Interest{1} << i});
        for (const ShortLiteralMatcher::Instructions instructions : ShortLiteralMatcher::available()) {
            const ShortLiteralMatcher filter(triggers, instructions);
            for (size_t size = 0; size < 300; ++size) {
                const std::string text = word(size);
                std::vector<Prefilter::Hit> hits;
                filter.scan(text, hits);
                for (const Trigger& trigger : triggers) {
                    ptrdiff_t count = 0;
                    for (size_t at = 0; at < size; ++at)
                        count += text.compare(at, trigger.literal.size(), trigger.literal) == 0 ? 1 : 0;
                    QCOMPARE(std::ranges::count(hits, trigger.interest, &Prefilter::Hit::interest), count);
                }
            }
        }
    }
};

FLAKESCOPE_TEST(PrefilterTest)
#include "PrefilterTest.moc"
