// Maven's Surefire and Failsafe.

#include "formats/runners/JvmRunner.h"
#include "formats/runners/surefire/SurefireCommands.h"

namespace flakescope {
namespace {

constexpr auto kTriggers =
    std::to_array<std::string_view>({"T E S T S", "Tests run: ", "<<< FAILURE!", "<<< ERROR!",
                                     "] Failures:", "] Errors:", "Flakes:", "Flaked tests:", "The forked VM terminated",
                                     "Process Exit Code: ", "Crashed tests:", "There was a timeout", "BUILD FAILURE",
                                     "BUILD SUCCESS", "--- maven-surefire-plugin:"});

const Pattern kLevel(R"(^(?:\[(?:INFO|WARNING|WARN|ERROR)\]|Error:|Warning:) ?)");
const Pattern kCounts(R"(^Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)");
// m(a.BTest)  Time elapsed: 0.1 sec  <<< FAILURE!        a.BTest.m -- Time elapsed: 0.1 s <<< ERROR!
const Pattern kFailure(R"(^(\S.*?) +(?:-- )?Time elapsed: ([\d.,]+) s(?:ec)? +<<< (FAILURE|ERROR)!)");
const Pattern kOldName(R"(^([^.(]+(?:\[.*\])?)\(([\w.$]+)\)$)");
//   BTest.m:7->helper:9 text
const Pattern kListed(R"(^ +([\w$.]+\.[\w$]+)(?:[:>]\S*)? (.*))");
const Pattern kRerun(R"(^ +Run \d+: (.*))");
const Pattern kQualified(R"(^[\w$]+(?:\.[\w$]+)*(?:[(\[].*)?$)");

std::string testName(std::string_view text) {
    // A flake can be listed as a.BTest.m(a.BTest).
    if (const Match old = kOldName.match(text))
        return std::string(old[2]) + '.' + std::string(old[1]);
    const std::string_view plain = before(text, "(");
    return std::string(
        plain.size() < text.size() && plain.starts_with(before(after(text, "("), ")")) && text.ends_with(')') ? plain
                                                                                                              : text);
}

class Surefire final : public JvmRunner {
public:
    explicit Surefire(EventWriter& events) : JvmRunner(events, "Surefire", kTriggers) {}

private:
    enum class List : uint8_t { None, Failures, Flakes, Crashed };

    Claim readLine(Line& line) override {
        const Match level = kLevel.find(line.text);
        const std::string_view body = line.text.substr(level ? level.end() : 0);
        const std::string_view text = trimLeft(body);
        if (level) {
            finish();
            followMaven(text);
        }
        if (text == "T E S T S") {
            finish();
            begin();
        } else if (kCounts.matches(text)) {
            readCounts(text);
        } else if (const Match failure = contains(text, "<<< ") ? kFailure.match(text) : Match()) {
            beginFailure(testName(failure[1]), failure[3] == "ERROR" ? Status::Error : Status::Failed,
                         parseSeconds(failure[2]));
            return Claim::More;
        } else if (readListHeader(text, static_cast<bool>(level)) || readListed(body, line.number)) {
            return Claim::More;
        } else if (!readFork(text)) {
            m_list = List::None;
            return readException(line);
        }
        m_list = List::None;
        return Claim::Done;
    }

    /// A fork that died is missing from the total, which can be green. Maven tells of it only at the end of the build.
    void followMaven(std::string_view text) {
        if (text == "T E S T S" || text.starts_with("--- maven-surefire-plugin:"))
            events().expectExitStatus(true);
        else if (text == "BUILD SUCCESS" || text == "BUILD FAILURE")
            events().expectExitStatus(false);
    }

    /// A class's line has a time, and the total has none.
    void readCounts(std::string_view text) {
        finish();
        Counts counts{0, countAfter(text, "Failures: "), countAfter(text, "Errors: "), countAfter(text, "Skipped: ")};
        counts.passed = remainderOf(countAfter(text, "run: "), counts.failed + counts.error + counts.skipped);
        Session& current = session();
        if (contains(text, "Time elapsed")) {
            (current.totals ? *current.totals : current.totals.emplace()) += counts;
        } else {
            current.totals = counts;
            current.end();
        }
    }

    bool readListHeader(std::string_view text, bool hasLevel) {
        if (hasLevel && (text == "Failures:" || text == "Errors:")) {
            if (m_list != List::Failures)
                m_listIsNews = !isOpen() || !latest()->lastRow();
            m_list = List::Failures;
        } else if (text == "Flakes:" || text == "Flaked tests:") {
            finish();
            m_list = List::Flakes;
        } else if (text == "Crashed tests:") {
            m_list = List::Crashed;
        } else {
            return false;
        }
        return true;
    }

    bool readListed(std::string_view body, LineNumber line) {
        if (m_list == List::None)
            return false;
        const std::string_view text = trimLeft(body);
        if (m_list == List::Crashed) {

            if (!kQualified.matches(text))
                return false;
            if (m_forkDied)
                events().nameCrashedTest(text);
        } else if (const Match rerun = kRerun.match(body)) {
            if (m_list == List::Flakes && !m_flake.empty()) {
                if (rerun[1] == "PASS")
                    session().finish(std::exchange(m_flake, {}), Status::Passed);
                else if (!session().hasFailed(m_flake))
                    session().explain(m_flake, {.line = line, .message = shortened(after(rerun[1], " "), 1000)});
            }
        } else if (m_list == List::Flakes && kQualified.matches(text)) {
            m_flake = testName(text);
        } else if (const Match listed = m_list == List::Failures && m_listIsNews ? kListed.match(body) : Match()) {
            session().explain(listed[1], {.line = line, .message = shortened(listed[2], 1000)});
        } else {
            return text.empty();
        }
        return true;
    }

    bool readFork(std::string_view text) {
        if (text.starts_with("Process Exit Code: ")) { // System.exit also ends a fork without a goodbye
            const int64_t code = toNumber(after(text, ": ")).value_or(1);
            m_forkDied = signalOfExitCode(code).has_value();
            events().reportExit("Surefire", code == 0 ? 1 : code, text);
        } else if (contains(text, "There was a timeout in the fork")) {
            events().reportTimeout("Surefire", "There was a timeout in the fork");
        } else if (text == "BUILD FAILURE" || contains(text, "The forked VM terminated without")) {
            events().reportOutcome(Outcome::Failed);
        } else {
            return false;
        }
        return true;
    }

    List m_list = List::None;
    std::string m_flake;
    bool m_listIsNews = false; ///< the excerpt lacks the failures that the list repeats
    bool m_forkDied = false;
};

} // namespace

Profile surefireProfile() {
    Profile profile = profileOf<Surefire>(Stage::Runner, kTriggers);
    profile.runner = "Surefire";
    profile.commands = &surefireCommands();
    return profile;
}

} // namespace flakescope
