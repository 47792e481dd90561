// cargo test, and Rust's test harness run by hand. A panic is a failure; only a signal is a crash.

#include "formats/runners/Runner.h"
#include "formats/stacks/FrameFormats.h"
#include "formats/stacks/NativeStack.h"

namespace flakescope {
namespace {

constexpr auto kTriggers =
    std::to_array<std::string_view>({"running ", " ...", "test result: ", " stdout ----", " panicked at ",
                                     "didn't exit successfully", "error: test failed", "error: could not compile"});

const Pattern kHeader(R"(^running \d+ tests?$)");
// test a::b - should panic ... ok        test src/lib.rs - f (line 3) - compile fail ... ok
const Pattern
    kTest(R"(^test (\S+|\S+ - .*?\(line \d+\))(?: - (?:should panic|compile fail|compile))? \.\.\.(?: (.*))?$)");
const Pattern kStatus(R"(^(ok|FAILED|ignored|bench:)(?:$|, | +[<(\d]))");
// thread 'a::b' (41) panicked at src/lib.rs:3:54:        thread 'a::b' panicked at 'text', src/lib.rs:3:54
const Pattern kPanic(R"(thread '([^']*)' (?:\(\d+\) )?panicked at (?:'(.*?)(?:', \S+:\d+)?|\S.*:)$)");
const Pattern kExit(
    R"(process didn't exit successfully: `(.*)` \((?:signal: \d+, (SIG\w+)|exit (?:code|status): (0x[0-9a-f]+|\d+)))");

class CargoTest final : public Runner {
public:
    explicit CargoTest(EventWriter& events) : Runner(events, "cargo test", kTriggers), m_stack(events) {}

    void readUnclaimed(const Line& line) override {
        if (m_linesLeft == 0)
            return;
        --m_linesLeft;
        if (!trimLeft(line.text).starts_with("note: run with") &&
            !trimLeft(line.text).starts_with("note: Some details"))
            m_report.incident.addToMessage(trimLeft(line.text));
    }

    void finish() override {
        m_stack.close();
        m_linesLeft = 0;
        Incident details = std::exchange(m_report.incident, {});
        if (details.line == 0)
            return;
        details.cause = firstLine(details.message);
        if (latest() && latest()->hasFailed(m_owner)) {
            latest()->explain(m_owner, std::move(details));
        } else if (isOpen()) { // with --nocapture, the result is still to come
            constexpr size_t kMostKept = 1000;
            if (m_panics.size() < kMostKept)
                m_panics.emplace(m_owner, std::move(details));
        } else {
            events().reportException({std::move(details), m_report.lastLine});
        }
    }

private:
    Claim readLine(Line& line) override {
        std::string_view text = trimLeft(line.text);
        if (m_stack.isOpen() && m_stack.read(line)) {
            m_report.lastLine = line.number;
            return Claim::More;
        }
        if (m_stack.isOpen())
            finish();
        if (const Match test = text.starts_with("test ") ? kTest.match(text) : Match();
            test && (isOpen() || contains(test[1], "::") || contains(test[1], "(line "))) {
            finish();
            m_running = test[1];
            session().start(m_running);
            line.text = text = test[2];
        }
        if (readStatus(text) || readFraming(text, line.number) || readPanic(text, line.number))
            return isWatching() ? Claim::More : Claim::Done;
        return isWatching() ? Claim::Watching : Claim::NotMine;
    }

    bool isWatching() const { return m_linesLeft > 0 || m_stack.isOpen() || (!m_running.empty() && isOpen()); }

    bool readStatus(std::string_view text) {
        const Match status = m_running.empty() || !isOpen() ? Match() : kStatus.match(text);
        if (!status)
            return false;
        finish();
        const std::string name = std::exchange(m_running, {});
        session().finish(name, status[1] == "FAILED"    ? Status::Failed
                               : status[1] == "ignored" ? Status::Skipped
                                                        : Status::Passed);
        if (auto panic = m_panics.extract(name); panic && status[1] == "FAILED")
            session().explain(name, std::move(panic.mapped()));
        return true;
    }

    bool readFraming(std::string_view text, LineNumber line) {
        if (kHeader.matches(text)) {
            leaveSection();
            m_running.clear();
            m_panics.clear();
            begin();
        } else if (text.starts_with("test result: ") && contains(text, " passed; ")) {
            leaveSection();
            m_running.clear();
            Session& ended = session();
            ended.totals =
                Counts{countBefore(text, " passed"), countBefore(text, " failed"), 0, countBefore(text, " ignored")};
            ended.info.namesPasses = ended.attempts.size() >= ended.totals->passed;
            ended.end();
        } else if (text.starts_with("---- ") && text.ends_with(" stdout ----")) {
            finish();
            m_section = before(text.substr(5), " stdout ----");
            // --show-output has these sections for tests that passed.
            if (!session().lastRowOf(events().testNamed(m_section)))
                session().explain(m_section, {});
            events().setCaptured(true);
            beginReport(m_section, line);
        } else if (text == "failures:" && m_linesLeft > 0) {
            finish();
        } else if (text.starts_with("error: test failed") || text.starts_with("error: could not compile")) {
            leaveSection();
            events().reportOutcome(Outcome::Failed);
        } else if (const Match exit = contains(text, "didn't exit") ? kExit.match(text) : Match();
                   exit && !isQuoted(text, exit.begin())) {
            readExit(exit, text);
        } else {
            return false;
        }
        return true;
    }

    void readExit(const Match& exit, std::string_view text) {
        leaveSection();
        const std::optional<Signal> signal =
            exit[2].empty() ? signalOfExitCode(toNumber(exit[3]).value_or(1)) : signalNamed(exit[2]);
        if (signal || !exit[2].empty())
            events().announce({.origin = Origin::Parent,
                               .reporter = "cargo test",
                               .signal = signal,
                               .message = afterLast(text, "` "),
                               .command = exit[1]});
        events().reportOutcome(Outcome::Failed);
        if (isOpen())
            latest()->abandon();
    }

    bool readPanic(std::string_view text, LineNumber line) {
        if (const Match panic = contains(text, " panicked at ") ? kPanic.match(text) : Match();
            panic && !isQuoted(text, panic.begin())) {
            const std::string owner = !m_section.empty()   ? m_section
                                      : !m_running.empty() ? m_running
                                                           : std::string(panic[1]);
            if (m_section.empty() || m_hasPanic)
                finish();
            beginReport(owner, line);
            m_hasPanic = true;
            m_report.incident.place = parseSourcePlace(afterLast(text, " "));
            m_report.incident.addToMessage(panic[2]);
            return true;
        }
        if (m_linesLeft == 0 || text != "stack backtrace:")
            return false;
        m_linesLeft = 0;
        m_stack.open(m_report, "stack");
        m_stack.allowPlainFrames();
        return true;
    }

    void beginReport(std::string_view owner, LineNumber line) {
        constexpr int kMostLines = 30;
        m_owner = owner;
        m_report = {.lastLine = line};
        m_report.incident.line = line;
        m_linesLeft = kMostLines;
        m_hasPanic = false;
    }

    void leaveSection() {
        finish();
        m_section.clear();
        events().setCaptured(false);
    }

    std::string m_running; ///< printed without a result so far
    std::string m_section; ///< whose captured output this is
    std::string m_owner;   ///< of m_report
    Report m_report;       ///< no death, but a stack can be read into it
    NativeStackReader m_stack;
    std::map<std::string, Incident> m_panics;
    int m_linesLeft = 0;
    bool m_hasPanic = false;
};

} // namespace

Profile cargoTestProfile() {
    return profileOf<CargoTest>(Stage::Runner, kTriggers);
}

} // namespace flakescope
