#include "input/Prefilter.h"
#include "input/GramMatcher.h"
#include "input/TeddyMatcher.h"
#include "tests/support/Registry.h"
#include "text/Strings.h"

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
            prefilter.scan(text, hits);
            QVERIFY(std::ranges::is_sorted(hits, {}, &Prefilter::Hit::end));
            std::vector<Interest> found(expected.size());
            for (const Prefilter::Hit& hit : hits)
                found[static_cast<size_t>(std::ranges::lower_bound(ends, hit.end) - ends.begin())] |= hit.interest;
            QVERIFY(found == expected);
        }
    }

    /// The prefilter takes only the quickest instructions, so the others are tried here.
    void fewLiteralsAreFoundWithAnyInstructions() {
        std::mt19937_64 random(2);
        const auto word = [&](size_t size) {
            return wordOf({"aAq!\xe1\0", 6}, size, random);
        }; // alike in their low bits
        std::vector<Trigger> triggers;
        triggers.reserve(30);
        for (size_t i = 0; i < 30; ++i)
            triggers.push_back({word(1 + i % 11), Interest{1} << i, i % 3 == 0});
        for (const Instructions instructions : availableInstructions()) {
            const TeddyMatcher matcher(triggers, instructions);
            for (size_t size = 0; size < 200; ++size) {
                const std::string text = word(size == 199 ? 9000 : size) + triggers[size % 30].literal + word(size % 4);
                QCOMPARE(countsBy(matcher, triggers, text), countsIn(text, triggers));
            }
        }
    }

    void manyLongLiteralsAreFoundWithAnyInstructions() {
        std::mt19937_64 random(3);
        const auto word = [&](size_t size) { return wordOf("aq\xe1", size, random); };
        std::vector<Trigger> triggers;
        triggers.reserve(30);
        for (size_t i = 0; i < 30; ++i)
            triggers.push_back({word(GramMatcher::kShortest + i % 9), Interest{1} << i});
        for (const Instructions instructions : availableInstructions()) {
            const GramMatcher matcher(triggers, instructions);
            for (size_t size = 1000; size < 1060; ++size) { // around the end of a block
                const std::string text = triggers[size % 29].literal + word(size == 1000 ? 20000 : size) +
                                         triggers[size % 30].literal + word(size % 3);
                QCOMPARE(countsBy(matcher, triggers, text), countsIn(text, triggers));
            }
        }
    }

private:
    static std::string wordOf(std::string_view letters, size_t size, std::mt19937_64& random) {
        std::string text(size, ' ');
        std::ranges::generate(text, [&] { return letters[random() % letters.size()]; });
        return text;
    }

    static QList<ptrdiff_t> countsBy(const auto& matcher, const std::vector<Trigger>& triggers, std::string_view text) {
        const std::vector<char> exact(text.begin(), text.end()); // so that a sanitizer sees a read past its end
        std::vector<Prefilter::Hit> hits;
        matcher.scan({exact.data(), exact.size()}, hits);
        QList<ptrdiff_t> counts;
        for (const Trigger& trigger : triggers)
            counts.push_back(std::ranges::count(hits, trigger.interest, &Prefilter::Hit::interest));
        return counts;
    }

    static QList<ptrdiff_t> countsIn(const std::string& text, const std::vector<Trigger>& triggers) {
        const std::string lower = lowercase(text);
        QList<ptrdiff_t> counts;
        for (const Trigger& trigger : triggers) {
            const std::string& where = trigger.ignoreCase ? lower : text;
            const std::string what = trigger.ignoreCase ? lowercase(trigger.literal) : trigger.literal;
            ptrdiff_t& count = counts.emplace_back(0);
            for (size_t at = where.find(what); at != std::string::npos; at = where.find(what, at + 1))
                ++count;
        }
        return counts;
    }
};

FLAKESCOPE_TEST(PrefilterTest)
#include "PrefilterTest.moc"
