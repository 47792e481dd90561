#include "report/SummaryReport.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Registry.h"

using namespace flakescope;
using namespace flakescope::test;

class MarkdownTest : public QObject {
    Q_OBJECT

    /// With ^ for the word joiner.
    static QString markdownOf(const Block& block) { return qs(toMarkdown({{}, {block}})).replace(QChar(0x2060), '^'); }

private slots:
    void textStaysText() {
        QCOMPARE(markdownOf(Paragraph{{{"@bob #12 GH-3 <b> [a](b) https://a.example www.a.example :x: `a|b`"}}}),
                 "@^bob #^12 GH^-3 &lt;b&gt; \\[a\\](b) https:^//a.example www^.a.example :^x: \\`a\\|b\\`\n");
        QCOMPARE(markdownOf(Paragraph{{{"    1. a"}}}), "1\\. a\n");
        QCOMPARE(markdownOf(Bullets{{{{"--"}}}}), "- \\--\n");
    }

    void codeCannotBeLeft() {
        QCOMPARE(markdownOf(Paragraph{{code("`a\n@b"), code("c")}}), "`` `a @b ``^`c`\n");
        QVERIFY(!markdownOf(Paragraph{{code(std::string(300, '`'))}}).contains(QString(40, '`')));
        VERIFY_CONTAINS(markdownOf(Table{{{"T"}}, {{{code("a|b")}}}}), "| `a\\|b` |");
        QCOMPARE(markdownOf(Listing{"</summary>@a", {"```", "</details>"}, true}),
                 "<details><summary>&lt;/summary&gt;@^a</summary>\n\n````text\n```\n</details>\n````\n\n</details>\n");
    }

    void itKeepsToTheLimitAndSaysWhatIsLeftOut() {
        const LogFolder folder;
        std::vector<std::string> tests;
        tests.reserve(900);
        for (int i = 0; i < 900; ++i)
            tests.push_back("Suite." + std::string(80, 'n') + std::to_string(i) + ":fail");
        folder.write("a.log", googleTestLog(tests));
        const Snapshot snapshot = folder.snapshot();
        const auto make = [&](const Extent& extent) { return summaryDocument({snapshot}, extent); };
        QVERIFY(markdownWithin(0, make).size() > kMarkdownLimit);
        for (const size_t limit : {kMarkdownLimit, size_t{5000}, size_t{200}, size_t{40}}) {
            const std::string text = markdownWithin(limit, make);
            QVERIFY(text.size() < limit);
            VERIFY_CONTAINS(qs(text), "Left out: ");
        }
    }
};

FLAKESCOPE_TEST(MarkdownTest)
#include "MarkdownTest.moc"
