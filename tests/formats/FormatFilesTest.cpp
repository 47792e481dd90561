// The formats that are data: resources/formats, and the same schema in a user's rules file.

#include "formats/errors/ErrorText.h"
#include "formats/stacks/FrameFormats.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Paths.h"
#include "tests/support/Registry.h"

#include <QDir>

#include <algorithm>

using namespace flakescope;
using namespace flakescope::test;

class FormatFilesTest : public QObject {
    Q_OBJECT

    static ParsedLog eventsOf(const std::string& log, const Grammar& grammar, NameCache& names) {
        MemoryStream bytes(log);
        PeekStream peek(bytes);
        TextStream text(peek);
        return EventReader(grammar, names, {}).read(text);
    }

    /// Whether the sample is read by its own rule, and not by another or by none.
    static bool hasItsEffect(const LineRule& rule, const std::string& sample) {
        static const Grammar grammar(defaultRules());
        NameCache names(std::make_shared<NamePool>());
        const ParsedLog log =
            eventsOf("an indent that all lines have is not the tool's\n" + sample + '\n', grammar, names);
        const auto isOwn = [&](const Report& report) { return report.reporter == rule.reporter; };
        switch (rule.meaning) {
        case Meaning::Frame:
            return parseNativeFrame({sample, 1}, {}).has_value();
        case Meaning::Facet:
            return std::ranges::count(log.facets, rule.facet, &FacetValue::name) > 0;
        case Meaning::Mark:
            return std::ranges::count(log.marks, rule.mark, &LoggedMark::mark) == 1;
        case Meaning::Error: {
            return errorRuleFor(grammar.errorRules(), sample, rule.isNearEnd ? Reach::All : Reach::Scan)
                           ->pattern.source() == rule.pattern.source() &&
                   (rule.isNearEnd || log.errors.size() == 1);
        }
        case Meaning::Crash:
        case Meaning::Timeout:
            return std::ranges::any_of(log.reports, isOwn);
        default:
            return (!log.events.empty() || !log.marks.empty()) &&
                   std::ranges::count(log.formats, rule.reporter.substr(0, rule.reporter.find(':'))) == 1;
        }
    }

    static Run readBy(const std::string& lines, const std::string& log) {
        Rules rules = defaultRules();
        rules.add(parseRules(R"({"version": 1, "tool": "kiln", "lines": [)" + lines + "]}", "rules.json"));
        const Grammar grammar(rules);
        return LogParser(grammar, std::make_shared<NamePool>()).parse(log).runs.at(0);
    }

private slots:
    void everyRuleReadsItsSamples_data() {
        QTest::addColumn<QString>("file");
        for (const QFileInfo& file : QDir(qs(sourcePath("resources/formats"))).entryInfoList({"*.json"}))
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
    }
    void everyRuleReadsItsSamples() {
        QFETCH(const QString, file);
        const std::string text = readFile(file.toStdString());
        QVERIFY_THROWS_NO_EXCEPTION(parseRules(text, file.toStdString()));
        for (const LineRule& rule : parseRules(text, {}, Checking::ShapeOnly).lines) {
            QVERIFY2(!rule.samples.empty() && !rule.triggers.empty(), rule.pattern.source().c_str());
            for (const std::string& sample : rule.samples)
                QVERIFY2(hasItsEffect(rule, sample), sample.c_str());
        }
    }

    void theDefaultRulesPassTheChecksOfAUsersFile() {
        QVERIFY_THROWS_NO_EXCEPTION(readRules(sourcePath("resources/default-rules.json")));
    }

    void aUserTeachesAToolInTheSameSchema() {
        const Run run = readBy(
            R"json(
            {"means": "test", "status": "started", "pattern": "^FIRE (?P<test>\\S+)"},
            {"means": "crash", "from": "handler", "pattern": "^meltdown: (?P<signal>SIG\\w+) in (?P<pid>\\d+)"},
            {"means": "frame", "pattern": "^via (?P<function>\\w+) line (?P<line>\\d+)"},
            {"means": "facet", "name": "clay", "pattern": "^clay is (\\w+)"})json",
            "clay is red\nFIRE glaze\nmeltdown: SIGBUS in 41\n  via heat line 7\nrun.sh: line 3: 41 Bus error ./kiln\n");
        QCOMPARE(outline(run), "crashed; SIGBUS in glaze");
        QCOMPARE(qs(run.incidents[0].frames().at(0).function), "heat");
        QCOMPARE(qs(run.loggedFacets.at("clay")), "red");
        QCOMPARE(qs(run.formats.at(0)), "kiln");
    }

    void aMistakeNamesItsPlace_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("meaning") << R"({"means": "boom", "pattern": "a"})" << "lines[0].means: must be crash, exit";
        QTest::newRow("origin") << R"({"means": "crash", "pattern": "a"})" << R"(lines[0]: "from" is missing)";
        QTest::newRow("group") << R"({"means": "exit", "pattern": "a"})"
                               << "lines[0].pattern: needs the group (?P<code>";
        QTest::newRow("key") << R"({"means": "stop", "pattern": "a", "from": "parent"})" << R"(unknown key "from")";
        QTest::newRow("sample") << R"({"means": "stop", "pattern": "a", "samples": ["b"]})"
                                << "samples[0]: does not match";
        QTest::newRow("trigger") << R"({"means": "stop", "pattern": "a", "triggers": ["b"], "samples": ["a"]})"
                                 << "samples[0]: has none of the triggers";
    }
    void aMistakeNamesItsPlace() {
        QFETCH(const QString, line);
        QFETCH(const QString, message);
        QString said;
        try {
            readBy(line.toStdString(), {});
        } catch (const RulesError& error) {
            said = error.what();
        }
        VERIFY_CONTAINS(said, message);
    }
};

FLAKESCOPE_TEST(FormatFilesTest)
#include "FormatFilesTest.moc"
