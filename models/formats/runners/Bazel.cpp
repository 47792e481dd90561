// bazel test. A target's attempts and their output come first, and its result in the closing table.

#include "formats/runners/Runner.h"
#include "rules/SignalWords.h"

namespace flakescope {
namespace {

constexpr auto kTriggers = std::to_array<std::string_view>(
    {"= Test output for ", "FAIL: //", "FAIL: @", "TIMEOUT: //", " PASSED in ", " FAILED in ", " TIMEOUT in ",
     " FLAKY, failed in ", " NO STATUS", " FAILED TO BUILD", "Executed ", " test target"});

// //pkg:t   (cached) PASSED in 1.2s        //pkg:t   FLAKY, failed in 1 out of 3 in 4.5s
const Pattern kResult(
    R"(^\s*(@*[\w.~+-]*//\S*) +(?:\([^()]*cached\) +)?(PASSED|FAILED TO BUILD|FAILED|TIMEOUT|FLAKY|NO STATUS)(?:, failed)?(?: in (\d+) out of (\d+))?(?: in ([\d.]+)s)?$)");
// FAIL: //pkg:t (shard 1 of 2) (Segmentation fault) (see /a/test.log)
const Pattern kAttempt(
    R"(^(?:\([\d:]+\) )?(?:FAIL|TIMEOUT): (@*[\w.~+-]*//\S*) (?:\((?:shard|run) [^()]*\) )?(?:\(([^()]*)\) )?\(see )");
const Pattern kOutput(R"(={10,} Test output for (\S+?)(?: \(.*\))?:$)");
const Pattern kHeader(R"(INFO: Found .*\b[1-9]\d* test targets?\b)");
const Pattern kSummary(R"(^\s*Executed \d+ out of \d+ tests?:)");

class Bazel final : public OuterRunner {
public:
    explicit Bazel(EventWriter& events) : OuterRunner(events, "bazel", kTriggers) {}

    void readUnclaimed(const Line& line) override {
        if (!m_shown.empty())
            m_attempts[m_shown].back().details.addToMessage(line.text);
    }

    /// A log that was cut before the table still shows the attempts that failed.
    void finish() override {
        for (auto& [target, attempts] : std::exchange(m_attempts, {})) {
            for (const Attempt& attempt : attempts) {
                if (attempt.line != 0)
                    report(target, Status::Failed, attempt, attempt.line, {});
            }
        }
    }

private:
    struct Attempt {
        LineNumber line = 0; ///< that says it failed
        std::optional<Signal> signal;
        bool timedOut = false;
        LineNumber firstLine = 0; ///< these two are of its output
        LineNumber lastLine = kLastLine - 1;
        Incident details;
    };

    Claim readLine(Line& line) override {
        constexpr size_t kRuleLength = 80;
        if (!m_shown.empty() && line.text.size() == kRuleLength &&
            line.text.find_first_not_of('=') == std::string_view::npos) {
            closeOutput(line.number);
        } else if (const Match output = contains(line.text, "= Test output") ? kOutput.match(line.text) : Match()) {
            closeOutput(line.number - 1);
            session();
            m_shown = output[1];
            std::vector<Attempt>& attempts = m_attempts[m_shown];
            if (attempts.empty() || attempts.back().firstLine != 0)
                attempts.emplace_back();
            attempts.back().firstLine = line.number;
        } else if (const Match attempt = kAttempt.match(line.text)) {
            closeOutput(line.number - 1);
            session();
            const std::optional<Signal> signal = attempt[2].empty() ? std::nullopt
                                                 : attempt[2].starts_with("Exit ")
                                                     ? signalOfExitCode(countAfter(attempt[2], "Exit "))
                                                     : parseSignal(attempt[2]);
            m_attempts[std::string(attempt[1])].push_back({line.number, signal, contains(line.text, "TIMEOUT: ")});
        } else if (const Match result = kResult.match(line.text)) {
            closeOutput(line.number - 1);
            readResult(result, line.number);
        } else if (kSummary.matches(line.text)) {
            closeOutput(line.number - 1);
            session().failed = contains(line.text, " fail");
            finish();
            session().end();
        } else if (kHeader.matches(line.text)) {
            closeOutput(line.number - 1);
            finish();
            begin();
        } else {
            return m_shown.empty() ? Claim::NotMine : Claim::Watching;
        }
        return m_shown.empty() ? Claim::Done : Claim::More;
    }

    void closeOutput(LineNumber line) {
        if (m_shown.empty())
            return;
        m_attempts[std::exchange(m_shown, {})].back().lastLine = line;
        events().endOutput(line);
    }

    void readResult(const Match& result, LineNumber line) {
        session().repeats = true;
        const std::string_view word = result[2];
        const auto node = m_attempts.extract(std::string(result[1]));
        const std::vector<Attempt> attempts = node ? node.mapped() : std::vector<Attempt>();
        const std::optional<Duration> duration = parseSeconds(result[5]);
        if (word == "PASSED" || word == "NO STATUS") {
            report(result[1], word == "PASSED" ? Status::Passed : Status::Skipped,
                   attempts.empty() ? Attempt() : attempts.back(), line, duration);
            return;
        }
        constexpr uint32_t kMostAttempts = 1000;
        const uint32_t failed = std::clamp(toCount(result[3]), 1U, kMostAttempts);
        const uint32_t passed = std::min(remainderOf(toCount(result[4]), failed), kMostAttempts);
        const auto reportPasses = [&] {
            for (uint32_t i = 0; i < passed; ++i)
                report(result[1], Status::Passed, {}, line, duration);
        };
        if (word != "FLAKY") // the last attempt decides
            reportPasses();
        const Status status = word == "TIMEOUT"           ? Status::TimedOut
                              : word == "FAILED TO BUILD" ? Status::Error
                                                          : Status::Failed;
        for (uint32_t i = 0; i < failed; ++i)
            report(result[1], status, i < attempts.size() ? attempts[i] : Attempt(), line, duration);
        if (word == "FLAKY")
            reportPasses();
    }

    void report(std::string_view target, Status status, const Attempt& attempt, LineNumber line,
                std::optional<Duration> duration) {
        if (status == Status::Failed && attempt.timedOut)
            status = Status::TimedOut;
        else if (status == Status::Failed && attempt.signal && !isStopRequest(*attempt.signal))
            status = Status::Crashed;
        if (attempt.line != 0 && isBad(status))
            line = attempt.line;
        const bool hasOutput = attempt.firstLine != 0;
        defer({.name = target,
               .status = status,
               .line = line,
               .duration = duration,
               .signal = attempt.signal,
               .details = status == Status::Failed ? attempt.details : Incident(),

               .firstLine = hasOutput ? attempt.firstLine : line});
        settle(hasOutput ? attempt.lastLine : line);
    }

    std::map<std::string, std::vector<Attempt>> m_attempts; ///< by target
    std::string m_shown;                                    ///< the target whose output this is
};

} // namespace

Profile bazelProfile() {
    return profileOf<Bazel>(Stage::OuterRunner, kTriggers);
}

} // namespace flakescope
