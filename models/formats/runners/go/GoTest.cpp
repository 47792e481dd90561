// go test. Each package is a session. With -v a test's messages come before its result, and otherwise after it.

#include "formats/prefixes/GoEvents.h"
#include "formats/runners/Runner.h"
#include "formats/runners/go/GoRuntime.h"
#include "formats/runners/go/GoTestCommands.h"
#include "formats/stacks/FrameFormats.h"

namespace flakescope {
namespace {

constexpr auto kTriggers =
    std::to_array<std::string_view>({"=== RUN ",      "=== PAUSE ",    "=== CONT ",          "=== NAME ",
                                     "--- PASS: ",    "--- FAIL: ",    "--- SKIP: ",         "ok  ",
                                     "FAIL\t",        "FAIL  ",        " failed]",           ".go:",
                                     "panic: ",       "fatal error: ", "WARNING: DATA RACE", "SIGSEGV: ",
                                     "SIGABRT: ",     "SIGBUS: ",      "SIGILL: ",           "SIGFPE: ",
                                     "SIGTRAP: ",     "Exception 0xc", "signal: killed",     "signal: segm",
                                     "signal: abort", "signal: bus",   "*** Test killed",    kGoOutputEvent});

const Pattern kProgress(R"(=== (RUN|PAUSE|CONT|NAME) +(\S+)$)");
// --- FAIL: TestA/b (0.00s)
const Pattern kResult(R"(--- (PASS|FAIL|SKIP): (\S+) \(([\d.]+)(?:s| seconds)\)$)");
// ok  example.com/a 0.002s        FAIL example.com/a [build failed]
const Pattern kPackage(R"(^(ok|FAIL)\s+\S+\s+(?:\d+\.\d+s|\(cached\)|\[\w+ failed\])(?:$|\s+(?:coverage|\[)))");
//     a_test.go:17: text        It can be glued to output.
const Pattern kMessage(R"((?:^\s+|    )[\w.-]+\.go:\d+:(?: (.*))?$)");
const Pattern kSignal(R"(^signal: (killed|segmentation fault|abort|bus error))");

/// TestName[/subtest], where only the subtest can have a dot, and that before a digit.
std::optional<std::string> familyOf(std::string_view test) {
    const size_t dot = test.find('.');
    const bool isOwn = test.starts_with("Test") && !contains(before(test, "/"), ".") &&
                       (dot == std::string_view::npos || isDigit(test[std::min(dot + 1, test.size() - 1)]));
    return isOwn ? std::optional(std::string(before(test, "/"))) : std::nullopt;
}

class GoTest final : public Runner {
public:
    explicit GoTest(EventWriter& events) : Runner(events, "go test", kTriggers), m_runtime(events) {}

    void finish() override {
        if (m_failed.empty())
            return;
        if (auto text = m_texts.extract(m_failed))
            latest()->explain(m_failed, std::move(text.mapped()));
        m_failed.clear();
        m_current.clear();
    }

private:
    void prepare(Session& session) override {
        session.info.namesPasses = false;
        m_texts.clear();
        m_awaitsPackage = false;
    }

    Claim readLine(Line& line) override {
        const std::string_view text = line.text;
        const bool inMessage = std::exchange(m_inMessage, false);
        if (readTest(text) || readEnd(text)) {
            m_runtime.close();
            return Claim::More; // a bare PASS may follow
        }
        if (m_runtime.read(line, m_failed))
            return Claim::More;
        const Match message = m_current.empty() ? Match() : kMessage.match(text);
        if (message || (inMessage && isSpace(text[0]))) {
            Incident& details = m_texts[m_current];
            if (details.line == 0)
                details.line = line.number;
            details.addToMessage(message ? message[1] : trimLeft(text));
            // What a test logs comes before what it objects to. testify has that under a label.
            if (message || trimLeft(text).starts_with("Error: "))
                details.cause = shortened(message ? message[1] : trim(after(text, "Error: ")), 500);
            if (message)
                details.place = parseSourcePlace(message[0]);
            m_inMessage = true;
            return Claim::More;
        }
        if (const Match signal = kSignal.match(text)) {
            const Signal which = signal[1] == "killed"      ? Signal::Kill
                                 : signal[1] == "abort"     ? Signal::Abrt
                                 : signal[1] == "bus error" ? Signal::Bus
                                                            : Signal::Segv;
            events().announce({.origin = Origin::Parent, .reporter = "go test", .signal = which, .message = text});
            return Claim::Done;
        }
        if (text.starts_with("*** Test killed")) {
            events().reportTimeout("go test", text);
            return Claim::Done;
        }
        return m_runtime.isOpen() ? Claim::Watching : Claim::NotMine;
    }

    bool readTest(std::string_view text) {
        if (const Match progress = contains(text, "=== ") ? kProgress.match(text) : Match();
            progress && !isQuoted(text, progress.begin())) {
            finish();
            Session& current = session();
            m_current = progress[2];
            if (progress[1] == "RUN") {
                current.info.namesPasses = true;
                current.isExcerpt = false;
                current.repeats =
                    current.repeats || (current.lastRow() && current.attempts[0].test.text() == m_current);
                current.start(m_current);
            } else if (progress[1] == "PAUSE") {
                current.setParallel();
            }
            return true;
        }
        const Match result = contains(text, "--- ") ? kResult.match(text) : Match();
        if (!result || isQuoted(text, result.begin()))
            return false;
        finish();
        const bool failed = result[1] == "FAIL";
        session().finish(result[2],
                         failed                ? Status::Failed
                         : result[1] == "PASS" ? Status::Passed
                                               : Status::Skipped,
                         parseSeconds(result[3]));
        if (!failed)
            m_texts.erase(std::string(result[2]));
        m_current = m_failed = failed ? result[2] : std::string_view();
        return true;
    }

    /// The binary prints PASS or FAIL, and then the go command a line for the package.
    bool readEnd(std::string_view text) {
        const bool isBare = isOpen() && (text == "PASS" || text == "FAIL");
        if (!isBare && !((text.starts_with("ok") || text.starts_with("FAIL")) && kPackage.matches(text)))
            return false;
        finish();
        m_current.clear();
        Session& ended = m_awaitsPackage ? *latest() : session();
        ended.failed = ended.failed || text.starts_with("FAIL");
        ended.end();
        m_awaitsPackage = isBare;
        return true;
    }

    GoRuntime m_runtime;
    std::map<std::string, Incident> m_texts; ///< by test
    std::string m_current;                   ///< the test that messages belong to
    std::string m_failed;                    ///< its result was the last line of the runner's
    bool m_inMessage = false;
    bool m_awaitsPackage = false;
};

} // namespace

Profile goTestProfile() {
    Profile profile = profileOf<GoTest>(Stage::Runner, kTriggers);
    profile.familyOf = familyOf;
    profile.runner = "go test";
    profile.commands = &goTestCommands();
    return profile;
}

} // namespace flakescope
