#include "tests/support/Registry.h"
#include "text/ByteBlock.h"
#include "text/Mask.h"
#include "text/Pattern.h"
#include "text/Strings.h"

#include <QTest>

#include <random>

using namespace flakescope;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersInNamesGoByTheirValue() {
        const std::vector<std::string> ascending{"",   "-1",  "1", "1-a", "1a",   "02",    "2",  "9z",  "010", "12",
                                                 "19", "100", "a", "a1",  "a1b2", "a1b10", "a2", "a10", "ab"};
        for (const std::string lead : {"", "a-long-folder/7/"}) {
            for (size_t i = 0; i < ascending.size(); ++i) {
                for (size_t j = 0; j < ascending.size(); ++j)
                    QCOMPARE(naturalLess(lead + ascending[i], lead + ascending[j]), i < j);
            }
        }
    }

    void aPartIsFoundAtAnyPlace() {
        std::mt19937_64 random(1);
        const auto word = [&](size_t size) {
            std::string text(size, ' ');
            std::ranges::generate(text, [&] { return "ab\xe1"[random() % 3]; });
            return text;
        };
        for (size_t round = 0; round < 3000; ++round) {
            const std::string text = word(round % 70);
            const std::string part = word(random() % 6);
            QCOMPARE(findPart(text, part), text.find(part));
        }
    }

    /// One of ours changes its engine once it has been used often; a user's never does.
    void aPatternAnswersAlikeHoweverOftenItIsUsed() {
        std::mt19937_64 random(2);
        const auto placesOf = [](const Match& match, std::string_view text) {
            QList<ptrdiff_t> places;
            for (size_t group = 0; match && group <= 3; ++group)
                places << (match[group].data() ? match[group].data() - text.data() : -1) << std::ssize(match[group]);
            return places;
        };
        for (const char* source :
             {R"(^(\S+)\s+(.*?)(?: (\d+))?$)", R"((?i)\b(a+)|(1)\s)", R"((a|1).$)", R"(^(?:a|aa)*(\r)?1)"}) {
            const Pattern ours(source);
            const Pattern users = Pattern::ofUser(source);
            for (int round = 0; round < 600; ++round) {
                std::string text(round % 100 == 99 ? 700 : random() % 12, ' ');
                std::ranges::generate(text, [&] { return "aaA1  \t\v\r\n\xe1"[random() % 11]; });
                if (round % 50 == 7) // a backtracking engine would take years
                    text = std::string(100, 'a') + " 1";
                QCOMPARE(placesOf(ours.match(text), text), placesOf(users.match(text), text));
                QCOMPARE(placesOf(ours.find(text, 2), text), placesOf(users.find(text, 2), text));
                QCOMPARE(ours.matches(text), users.matches(text));
            }
        }
    }

    void theFirstOfSeveralBytesIsFoundAtAnyPlace() {
        for (size_t size = 0; size < 40; ++size) {
            for (size_t place = 0; place <= size; ++place) {
                const std::string text = (std::string(place, '.') + "b.a" + std::string(size, '.')).substr(0, size);
                for (size_t from = 0; from <= size; ++from)
                    QCOMPARE((findAny<'a', 'b'>(text, from)), std::min(text.find_first_of("ab", from), size));
            }
        }
    }

    void bytesThatAreNoUtf8AreTakenAsLatin1() {
        QCOMPARE(toUtf8("caf\xe9 café 😀"), "café café 😀");
        QCOMPARE(toUtf8("\xc0\xaf \xed\xa0\xbd \xf4\xa1\xa2\xa3 \xe2\xa9"), "À¯ í\u00a0½ ô¡¢£ â©");
        QCOMPARE(toUtf8(std::string("a\0b", 3)), std::string("a\0b", 3));
        QCOMPARE(toUtf8({}), "");
    }

    void nothingPrintableSteersOrReorders() {
        for (const int control : {0x0, 0xd, 0x1b, 0x7f, 0x9b, 0x61c, 0x200e, 0x200f, 0x2028, 0x2029, 0x202a, 0x202b,
                                  0x202c, 0x202d, 0x202e, 0x2066, 0x2067, 0x2068, 0x2069})
            QCOMPARE(printable("é" + QString(QChar(control)).toStdString() + "b"), "é\uFFFDb");
        QCOMPARE(printable("a\tb\nשלום 😀 \u202f"), "a\tb\nשלום 😀 \u202f");
    }

    void maskingIsTheSameAtAnyColumn() {
        std::string buffer;
        for (size_t column = 1; column < 200; ++column) {
            const std::string lead(column, 'x');
            QCOMPARE(maskLine(lead + "   -12.5 be4f, node7a  " + std::string(column, '7'), buffer),
                     lead + " # #, node# #");
        }
    }

    void maskingHidesWhatVaries() {
        std::string buffer;
        const auto masked = [&](std::string_view line) {
            return QString::fromStdString(std::string(maskLine(line, buffer)));
        };
        QCOMPARE(masked("  node07 took   -1.5 ms at 0x7f01 "), "node# took # ms at #");
        QCOMPARE(masked("commit deadbeef0123456789abcdef, at 07:08:09"), "commit #, at #");
        QCOMPARE(masked("test_case_12 caf\xc3\xa9 feed"), "test_case_# caf\xc3\xa9 feed");
        QCOMPARE(masked("7"), "#");
        QCOMPARE(masked(""), "");
    }
};

FLAKESCOPE_TEST(TextTest)
#include "TextTest.moc"
