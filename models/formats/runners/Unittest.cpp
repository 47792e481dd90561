// Python's unittest, and so Django's runner.

#include "formats/runners/PythonTests.h"
#include "formats/runners/Runner.h"
#include "formats/stacks/ExceptionText.h"

#include <set>

namespace flakescope {
namespace {

constexpr std::string_view kThickRule = "======================================================================";
constexpr std::string_view kThinRule = "----------------------------------------------------------------------";
constexpr auto kTriggers = std::to_array<std::string_view>({" ...", kThickRule, " tests in ", "Ran 1 test in "});

// test_a (module.Class.test_a)        test_a (module.Class) (i=2)
const Pattern kName(R"(^\s*(\w+) \(([\w.<>]+)\)( [(\[].*?[)\]])?(?:$| \.\.\.(?:$| )))");
const Pattern kSection(R"(^(FAIL|ERROR|UNEXPECTED SUCCESS): (.*))");
const Pattern kRan(R"(^Ran (\d+) tests? in [\d.]+s$)");
const Pattern kResult(R"(^(OK|FAILED|NO TESTS RAN)(?: \(.*\))?$)");

bool isFixture(std::string_view method) {
    return method.starts_with("setUp") || method.starts_with("tearDown");
}

std::string fullName(const Match& name) {
    const std::string method = '.' + std::string(name[1]);
    return name[2].ends_with(method) ? std::string(name[2]) : std::string(name[2]) + method;
}

/// Rules out "Fetching (example.org) ... ok".
bool isTest(const Match& name) {
    return name && contains(name[2], ".") &&
           (name[1].starts_with("test") || isFixture(name[1]) || afterLast(name[2], ".") == name[1] ||
            contains(name[2], "Test"));
}

std::optional<Status> statusOf(std::string_view word) {
    if (word == "ok")
        return Status::Passed;
    if (word == "FAIL" || word == "ERROR")
        return word == "FAIL" ? Status::Failed : Status::Error;
    if (word.starts_with("skipped '") || word.starts_with("skipped \""))
        return Status::Skipped;
    return word == "expected failure" || word == "unexpected success" ? std::optional(Status::Expected) : std::nullopt;
}

/// A stack does not give the class.
std::string testInStack(const Incident& incident, const SessionLog* session) {
    const std::optional<PythonTest> test = findPythonTest(incident, session);
    return test && test->isUnderUnittest ? replaceAll(before(test->file, ".py"), "/", ".") + '.' + test->function
                                         : std::string();
}

class Unittest final : public Runner {
public:
    explicit Unittest(EventWriter& events) : Runner(events, "unittest", kTriggers), m_text(events.budget()) {}

    void finish() override {
        if (!m_explained.empty())
            latest()->explain(std::exchange(m_explained, {}), m_text.take(), m_status);
    }

private:
    Claim readLine(Line& line) override {
        const bool isAfterRule = std::exchange(m_isAfterRule, line.text.ends_with(kThickRule) &&
                                                                  !line.text.ends_with("=" + std::string(kThickRule)));
        if (m_isAfterRule) {
            finish();
            return Claim::Watching;
        }
        if (const Match section = isAfterRule ? kSection.match(line.text) : Match(); section && beginSection(section))
            return Claim::More;
        if (const Match ran = line.text.starts_with("Ran ") ? kRan.match(line.text) : Match()) {
            finish();
            m_running.clear();
            session();
            m_ran = toCount(ran[1]);
            m_resultWithin = 20;
            return Claim::More;
        }
        if (m_resultWithin > 0) {
            --m_resultWithin;
            if (kResult.matches(line.text)) {
                readTotals(line.text);
                return Claim::Done;
            }
        }
        if (!m_explained.empty())
            return readSection(line);
        if (readProgress(line))
            return Claim::Done;
        return m_resultWithin > 0 || (!m_running.empty() && isOpen()) ? Claim::Watching : Claim::NotMine;
    }

    bool beginSection(const Match& section) {
        const Match name = kName.match(section[2]);
        if (!name)
            return false;
        session();
        m_running.clear();
        if (section[1] == "UNEXPECTED SUCCESS")
            return true;
        m_explained = fullName(name);
        m_status = section[1] == "FAIL" ? Status::Failed : Status::Error;
        m_inBody = false;
        if (!isFixture(name[1]))
            m_failed.insert(stableHash(m_explained));
        return true;
    }

    Claim readSection(const Line& line) {
        if (line.text == kThinRule) {
            if (std::exchange(m_inBody, true))
                finish();
            return Claim::More;
        }
        // Before the rule stands the docstring.
        if (m_inBody || contains(line.text, "Traceback (most")) {
            m_inBody = true;
            m_text.readAll(line);
        }
        return Claim::More;
    }

    /// Returns whether the line was a result. It takes a test's name off one that goes on with other output.
    bool readProgress(Line& line) {
        if (contains(line.text, " ... ") || line.text.ends_with(" ...")) {
            if (const Match name = kName.match(line.text); isTest(name)) {
                start(name);
                line.text.remove_prefix(name.end());
            } else if (const std::vector<QuotedLine> earlier = events().linesBefore(); !earlier.empty()) {
                // A docstring stands between the name and the dots.
                if (const Match above = kName.match(earlier.back().text);
                    isTest(above) && !contains(earlier.back().text, " ...")) {
                    start(above);
                    line.text = after(line.text, " ... ");
                }
            }
        }
        const std::optional<Status> status = m_running.empty() || !isOpen() ? std::nullopt : statusOf(line.text);
        if (!status)
            return false;
        const std::string name = std::exchange(m_running, {});
        if (!m_isSubtest || (isBad(*status) && !session().hasFailed(name)))
            session().finish(name, *status);
        return true;
    }

    void start(const Match& name) {
        m_running = fullName(name);
        m_isSubtest = !name[3].empty();
        if (!m_isSubtest)
            session().start(m_running);
    }

    void readTotals(std::string_view text) {
        m_resultWithin = 0;
        Session& ended = session();
        Counts totals{0, countAfter(text, "(failures="), countAfter(text, "errors="), countAfter(text, "skipped=")};
        // The totals count subtests and fixtures, which "Ran" does not.
        const auto failed = m_failed.empty() && !ended.lastRow() ? totals.failed + totals.error
                                                                 : static_cast<uint32_t>(m_failed.size());
        totals.passed = remainderOf(m_ran, failed + totals.skipped + countAfter(text, "expected failures=") +
                                               countAfter(text, "unexpected successes="));
        ended.totals = totals;
        ended.failed = text.starts_with("FAILED");
        ended.info.namesPasses =
            totals.passed == 0 || std::ranges::any_of(ended.attempts, [](const TestResult& result) {
                return result.status == Status::Passed;
            });
        ended.end();
        m_failed.clear();
    }

    ExceptionText m_text;
    std::string m_running;
    std::string m_explained; ///< the test whose section this is
    std::set<uint64_t> m_failed;
    Status m_status = Status::Failed;
    uint32_t m_ran = 0;
    int m_resultWithin = 0; ///< lines
    bool m_isAfterRule = false;
    bool m_inBody = false;
    bool m_isSubtest = false;
};

} // namespace

Profile unittestProfile() {
    Profile profile = profileOf<Unittest>(Stage::Runner, kTriggers);
    profile.testOfStack = testInStack;
    return profile;
}

} // namespace flakescope
